//! Fits any text into a column: smaller first, then broken, then cut at a character.

use crate::lettering::{is_printable, width};

/// No column holds more, so the rest need not be measured.
const MOST_CHARACTERS: usize = 600;

#[derive(Debug, Default)]
pub struct Block {
    pub size: i32,
    pub lines: Vec<String>,
}

impl Block {
    pub fn line_height(&self) -> i32 {
        self.size + 10
    }

    pub fn height(&self) -> i32 {
        self.line_height() * self.lines.len() as i32
    }
}

/// Sets `text` at the first of `sizes` where it fits with its words whole, or else at the last.
pub fn fit(text: &str, sizes: &[i32], most_lines: usize, column: i32) -> Block {
    let tidy = |c: char| if c == '\n' || is_printable(c) { c } else { ' ' };
    let text: String = text.chars().take(MOST_CHARACTERS).map(tidy).collect();
    let drawable: Vec<_> = text.lines().filter(|line| width(line, 1).is_some()).collect();

    let mut block = Block::default();
    for &size in sizes {
        let fits = |line: &str| width(line, size).is_some_and(|width| width <= column);
        block = Block { size, lines: drawable.iter().flat_map(|text| wrap(text, fits)).collect() };
        let words_fit = drawable.iter().flat_map(|text| text.split_whitespace()).all(fits);
        if words_fit && block.lines.len() <= most_lines {
            return block;
        }
    }
    if block.lines.len() > most_lines {
        block.lines.truncate(most_lines);
        if let Some(last) = block.lines.last_mut() {
            while width(&format!("{last}…"), block.size) > Some(column) && last.pop().is_some() {}
            *last = format!("{}…", last.trim_end());
        }
    }
    block
}

fn wrap(paragraph: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        if let Some(line) = lines.last_mut().filter(|line| fits(&format!("{line} {word}"))) {
            *line = format!("{line} {word}");
            continue;
        }
        let mut piece = String::new();
        for character in word.chars() {
            if !fits(&format!("{piece}{character}")) {
                lines.push(std::mem::take(&mut piece));
            }
            piece.push(character);
        }
        lines.push(piece);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_shrinks_before_a_word_is_broken() {
        let block = fit("Wendlemarkers all", &[90, 40], 2, 390);
        assert_eq!((block.size, block.lines.join("|")), (40, "Wendlemarkers all".into()));
    }

    #[test]
    fn what_cannot_fit_is_cut_at_a_character_and_stays_in_the_column() {
        let block = fit(&"Ж".repeat(5000), &[60, 40], 2, 390);
        assert_eq!(block.lines.len(), 2);
        assert!(block.lines[1].ends_with("Ж…"));
        assert!(block.lines.iter().all(|line| width(line, 40).unwrap() <= 390));
    }

    #[test]
    fn a_line_without_glyphs_is_left_out_and_the_others_stay() {
        assert_eq!(fit("Ila\r\n你好 there\nשלום\tÞóra", &[20], 5, 390).lines, ["Ila", "שלום Þóra"]);
    }
}
