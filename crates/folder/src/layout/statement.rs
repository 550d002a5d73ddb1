//! Adds what a problem's page says to a package. What a folder says comes first.

use tiltile_format::Statement;
use tiltile_judge::problem::{Tolerance, ToleratedWords};

use crate::fault::Fault;
use crate::package::{Package, Test, TestInput};

pub fn add(statement: &Statement, package: &mut Package) -> Result<(), Fault> {
    if statement.is_interactive {
        return Err(Fault::Interactive { file: "--statement".into() });
    }
    let limits = &mut package.limits;
    limits.is_time_exact |= limits.time.is_none() && statement.is_time_exact;
    limits.time = limits.time.or(statement.time_limit);
    limits.memory = limits.memory.or(statement.memory_limit);
    package.has_several_answers |= statement.has_several_answers;
    let comparison = &mut package.rules[0].comparison;
    comparison.ignores_case |= statement.ignores_case;
    if package.has_default_tolerance
        && (statement.tolerance.is_some() || statement.is_compared_exactly)
    {
        // The accepted program may be off by as much in the other direction.
        let within = |error| Tolerance {
            absolute: 2.0 * error,
            relative: 2.0 * error,
            words: ToleratedWords::Reals,
        };
        (comparison.tolerance, package.has_default_tolerance) =
            (statement.tolerance.map(within), false);
    }
    for (sample, number) in statement.samples.iter().zip(1..) {
        let input = TestInput::Text(sample.input.as_str().into());
        let answer = sample.answer.as_deref().map(Into::into);
        package.tests.push(Test::sample(format!("sample-{number}"), input, answer));
    }
    package.statement = statement.clone();
    Ok(())
}
