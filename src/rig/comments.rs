//! Puts back the comments that went with a key, a table or a list that was removed or written anew.

use toml_parser::{Source, lexer::TokenKind};

#[derive(Default)]
struct Line {
    code: String,
    comment: String,
}

/// A text that spans lines counts as one, and a `#` in a text starts no comment.
fn lines(text: &str) -> Vec<Line> {
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for token in Source::new(text).lex() {
        let written = &text[token.span().start()..token.span().end()];
        match token.kind() {
            TokenKind::Newline => lines.push(std::mem::take(&mut line)),
            TokenKind::Comment => line.comment += written,
            _ => line.code += written,
        }
    }
    lines.extend((!line.code.is_empty() || !line.comment.is_empty()).then_some(line));
    lines
}

/// `later`, with each comment that only `earlier` has: on its own line if that is left, else after the last that is.
pub(super) fn restore(earlier: &str, later: &str) -> String {
    let mut later = lines(later);
    let mut kept: Vec<String> = later.iter().map(|line| line.comment.clone()).collect();
    let mut next = 0;
    for Line { code, comment } in lines(earlier) {
        let is_same =
            |line: &Line| line.code.trim() == code.trim() && (!code.trim().is_empty() || line.comment == comment);
        let is_blank = code.trim().is_empty() && comment.is_empty();
        let twin = later[next..].iter().position(is_same).filter(|_| !is_blank).map(|offset| next + offset);
        next = twin.map_or(next, |twin| twin + 1);
        match (kept.iter().position(|other| *other == comment), twin) {
            _ if comment.is_empty() => {}
            (Some(index), _) => drop(kept.swap_remove(index)),
            (None, Some(twin)) if later[twin].comment.is_empty() => later[twin] = Line { code, comment },
            (None, _) => {
                let indent = &code[..code.len() - code.trim_start().len()];
                later.insert(next, Line { code: indent.into(), comment });
                next += 1;
            }
        }
    }
    later.into_iter().map(|Line { code, comment }| code + &comment + "\n").collect()
}
