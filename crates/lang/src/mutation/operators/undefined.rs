//! Mutations that remove undefined behaviour from C and C++.

use super::MutationGenerator;
use crate::mutation::ChangeReason::{FirstValue, MissingReturn};
use crate::mutation::NodeEdit;
use crate::source::{Kind, Slot};

impl MutationGenerator<'_> {
    /// Adds a missing `return`, or zeroes a local variable. These are cheap only at a known defect.
    pub(super) fn remove_undefined_behaviour(&mut self) {
        let Some(zero) = self.code.dialect.unset_local else { return };
        for function in self.code.root.all(Kind::Function) {
            let Some(kind) = function.child(Slot::Type).filter(|it| it.text() != "void") else {
                continue;
            };
            let last = function.child(Slot::Body).and_then(|body| body.statements().pop());
            let must_return = function.function_name() != "main";
            if must_return
                && function.all(Kind::Return).all(|it| it.named_children().next().is_none())
            {
                self.replace_because(MissingReturn, 2, kind, "void");
            } else if let Some(last) = last.filter(|last| must_return && !last.is(Kind::Return)) {
                for value in [self.failure_value, 0] {
                    let node_edit = NodeEdit::after(last, format!("return {value};"));
                    self.add_because(MissingReturn, 2, [node_edit]);
                }
            }
            for local in function.all(Kind::Declared).filter(|it| it.has_parent(Kind::Declaration))
            {
                self.replace_because(FirstValue, 5, local, &format!("{}{zero}", local.text()));
            }
        }
    }
}
