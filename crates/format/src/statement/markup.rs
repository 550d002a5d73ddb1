//! Removes HTML and LaTeX, and keeps what they mean.

use tiltile_i18n::plain_form;

/// What MathJax draws. The formula's source follows it.
const DRAWN_ELEMENTS: [&str; 2] = ["mjx-math", "mjx-assistive-mml"];
const ENTITIES: [(&str, &str); 11] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&le;", "≤"),
    ("&ge;", "≥"),
    ("&ne;", "≠"),
    ("&times;", "×"),
    ("&minus;", "-"),
    ("&nbsp;", " "),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&amp;", "&"),
];
const SPELLINGS: [(&str, &str); 22] = [
    ("\\,", ""),
    ("\\!", ""),
    ("\\;", " "),
    ("\\ ", " "),
    ("{,}", ","),
    ("<=", "≤"),
    (">=", "≥"),
    ("!=", "≠"),
    ("≦", "≤"),
    ("⩽", "≤"),
    ("≧", "≥"),
    ("＜", "<"),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("⋅", "*"),
    ("·", "*"),
    ("∼", "~"),
    ("～", "~"),
    ("...", "…"),
    ("⋯", "…"),
    ("²", "^2"),
];
const COMMANDS: [(&str, &str); 8] = [
    ("le leq leqslant leqq", "≤"),
    ("ge geq geqslant geqq", "≥"),
    ("lt", "<"),
    ("gt", ">"),
    ("ne neq", "≠"),
    ("times cdot", "*"),
    ("dots ldots cdots", "…"),
    ("vert lvert rvert", "|"),
];

/// Returns the text of a page that may be HTML, with plain spaces.
pub fn without_html(page: &str) -> String {
    let mut text = String::new();
    for character in page.chars() {
        match plain_form(character) {
            Some(plain) => text += plain,
            None => text.push(character),
        }
    }
    if !text.contains("</p>") {
        return text;
    }
    for element in DRAWN_ELEMENTS {
        let (opening, closing) = (format!("<{element}"), format!("</{element}>"));
        text =
            text.split(&closing).map(|it| it.split(&opening).next().unwrap_or_default()).collect();
    }
    let mut pieces = text.split('<');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = piece.starts_with(|it: char| it.is_ascii_alphabetic() || it == '/');
        match piece.split_once('>').filter(|_| is_tag) {
            Some((tag, rest)) => plain.extend([meaning_of_tag(tag), rest]),
            None => plain.extend(["<", piece]),
        }
    }
    ENTITIES.iter().fold(plain, |plain, (entity, character)| plain.replace(entity, character))
}

fn meaning_of_tag(tag: &str) -> &'static str {
    match tag.split(' ').next().unwrap_or_default() {
        "sup" => "^{",
        "sub" => "_{",
        "/sup" | "/sub" => "}",
        "/p" | "/li" | "/h2" | "/h3" | "/tr" | "/pre" | "/div" | "br" | "br/" => "\n",
        "/td" | "/th" => "\t",
        _ => "",
    }
}

/// Returns prose with one spelling for each sign, and with no LaTeX but braces and `$`.
pub fn plain_math(prose: &str) -> String {
    let text =
        SPELLINGS.iter().fold(prose.to_owned(), |text, (other, own)| text.replace(other, own));
    let mut pieces = text.split('\\');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (command, rest) =
            piece.split_at(piece.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(piece.len()));
        let sign = COMMANDS.iter().find(|(names, _)| names.split(' ').any(|name| name == command));
        match (command, sign) {
            (_, Some((_, sign))) => plain.extend([sign, rest]),
            ("frac" | "dfrac", _) => plain += &rest.replacen("}{", "}/{", 1),
            ("min" | "max", _) => plain += piece,
            _ => plain += rest,
        }
    }
    plain
}
