//! Measuring and shortening text without a browser.

use rustc_hash::FxHashMap;

/// The size of a label's text, in pixels.
pub const FONT_SIZE: f64 = 12.0;
pub const LINE_HEIGHT: f64 = 15.0;

/// A little more than the width of `text` in Inter at [`FONT_SIZE`].
pub(super) fn width(text: &str) -> f64 {
    let ems = |character| match character {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' | '!' => 0.29,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '/' | '\\' | '|' => 0.39,
        'm' | 'w' | 'M' | '…' => 0.92,
        'W' | '@' | '%' | '→' => 1.02,
        'a'..='z' | '_' | '-' => 0.6,
        'C' | 'D' | 'G' | 'H' | 'N' | 'O' | 'Q' | 'U' => 0.77,
        ..='~' => 0.68,
        ..='\u{52f}' => 0.9,
        _ => 1.3,
    };
    text.chars().map(ems).sum::<f64>() * FONT_SIZE
}

/// `text` on one line, ending in `…` if it has more than `most` characters.
pub(super) fn cut(text: &str, most: usize) -> String {
    let kept = if text.chars().nth(most).is_some() { most - 1 } else { most };
    let head: String = text.chars().take(kept).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if kept < most { format!("{}…", head.trim_end()) } else { head }
}

/// Cuts each text to `most` characters. Texts that would then look alike keep the part where they differ.
pub(super) fn shorten(texts: &[&str], most: usize) -> Vec<String> {
    let mut short: Vec<String> = texts.iter().map(|text| cut(text, most)).collect();
    let mut alike: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (at, text) in short.iter().enumerate() {
        alike.entry(text.clone()).or_default().push(at);
    }
    for group in alike.values().filter(|group| group.len() > 1) {
        for &at in group {
            let characters: Vec<char> = texts[at].chars().collect();
            let common =
                |other: usize| texts[other].chars().zip(&characters).take_while(|(a, b)| a == *b).count();
            let shared =
                group.iter().filter(|&&other| other != at).map(|&other| common(other)).max().unwrap_or(0);
            if shared < characters.len() && characters.len() > most {
                let head = most / 2 - 1;
                let from = shared.min(characters.len() - (most - head - 1));
                let [start, rest] = [&characters[..head], &characters[from..]].map(String::from_iter);
                short[at] = cut(&format!("{}…{rest}", start.trim_end()), most);
            }
        }
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortened_texts_keep_what_tells_them_apart() {
        let texts = [
            "coin",
            "ApplicationData",
            "ApplicationDataEmpty",
            "Alert Fatal (Decrypt error)",
            "Alert Fatal (Unexpected)",
        ];
        assert_eq!(
            shorten(&texts, 14),
            ["coin", "ApplicationDa…", "Applic…taEmpty", "Alert…Decrypt…", "Alert…Unexpec…"]
        );
    }
}
