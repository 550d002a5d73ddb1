//! The wording of explanations.
