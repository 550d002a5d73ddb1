//! Points a program's fixed file names at the files that are its standard input and output.

use super::{Edit, Scan, Warning, pattern};

pub const INPUT_FILE: &str = "input.txt";
pub const OUTPUT_FILE: &str = "output.txt";

pub fn redirect(
    text: &str,
    scan: &Scan,
    lacks_devices: bool,
    edits: &mut Vec<Edit>,
    warnings: &mut Vec<Warning>,
) {
    let data_file = pattern(r"(?i)[^.\s]\.(txt|in|inp|out|dat)$|^\./input$");
    let opener = pattern(
        r"\b(f?open|freopen|File|FileInputStream|FileReader|readFileSync|Open|ifstream \w+)\s*\(\s*r?$",
    );
    let writer = pattern(
        r#",\s*stdout\s*\)|stdout\s*=|setOut|ofstream|FileOutputStream|FileWriter|writeFile|[cC]reate\(|,\s*["'][wa][bt+]?["']"#,
    );
    let include = pattern(r"#\s*include|include_str|require\s*\(\s*$");
    // Such a program chooses its file by where it runs, as it should.
    let is_conditional = text.contains("ONLINE_JUDGE")
        || scan.literals.iter().any(|it| &text[it.clone()] == "/dev/stdin")
        || pattern(r"process\.platform|(?m)^\s*#\s*if").is_match(&scan.code);

    for range in &scan.literals {
        let name = &text[range.clone()];
        let line_start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        let before = &scan.code[line_start..range.start - 1];
        if name.trim_start_matches(['.', '/']).starts_with("dev/") {
            // Programs written for a judge that runs them in `/` say `./dev/stdin`.
            if name.ends_with("/stdin") && (lacks_devices || !name.starts_with('/')) {
                edits.push((range.clone(), INPUT_FILE.into()));
            }
            continue;
        }
        let is_whole = !scan.code[range.end + 1..].trim_start().starts_with('+');
        let is_file = data_file.is_match(name) || is_whole && opener.is_match(before);
        if !is_file || name.is_empty() || name.contains('\n') || include.is_match(before) {
            continue;
        }
        let statement_start = before.rfind(';').map_or(line_start, |at| line_start + at);
        let statement_end = scan.code[range.end..].find([';', '\n']).map(|at| range.end + at);
        let is_output =
            writer.is_match(&text[statement_start..statement_end.unwrap_or(text.len())]);

        // In `__dirname + "/in.txt"` and `${__dirname}/in.txt` the folder is already the right one.
        let kept = match name.rfind('}') {
            Some(at) if name[at + 1..].starts_with('/') => &name[..at + 2],
            _ if name.starts_with(['/', '\\']) && before.trim_end().ends_with('+') => "/",
            _ => "",
        };
        let (file, warning) = match is_output {
            true => (OUTPUT_FILE, Warning::FixedOutput(name.into())),
            false => (INPUT_FILE, Warning::FixedInput(name.into())),
        };
        edits.push((range.clone(), format!("{kept}{file}")));
        if !is_conditional && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}
