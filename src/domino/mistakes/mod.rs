//! Executable models of mistakes about the rule and the search.
