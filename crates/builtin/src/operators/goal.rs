//! Mutations of how a floor's goal is chosen when the last tile cannot be reached.

use tiltile_lang::mutation::{MutationGenerator, NodeEdit};
use tiltile_lang::source::Kind;

/// Makes a variable that the search overwrites keep its highest value.
pub fn keep_the_highest(generator: &mut MutationGenerator) {
    let code = generator.code;
    for setting in code.root.all(Kind::Assignment).filter(|it| it.operator() == "=") {
        let (Some([goal, tile]), Some(statement)) = (setting.sides(), setting.parent()) else {
            continue;
        };
        let is_in_search = setting.ancestors().any(|it| it.is_search());
        if is_in_search
            && goal.is(Kind::Name)
            && statement.is(Kind::Statement)
            && !tile.is(Kind::Call)
        {
            let test = format!("{} > {}", tile.text(), goal.text());
            let guarded = code.dialect.layout.guarded(&test, statement.text());
            generator.add(3, [NodeEdit::replace(statement, guarded)]);
        }
    }
}
