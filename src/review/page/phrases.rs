//! Sentences stored small. Most differ only in their numbers and squares, so a page keeps each
//! wording once.

use std::collections::HashMap;

use itertools::Itertools;

/// Each wording, with `#` for what varies, and its number.
#[derive(Default)]
pub struct Phrases(HashMap<String, usize>);

impl Phrases {
    /// The number of the wording and then the words that fill it: `Flips 2 discs.` may be `7 2`.
    pub fn pack(&mut self, sentence: &str) -> String {
        let mut fillers = String::new();
        let blank = |word: &str| {
            let core = word.trim_matches(['(', ')', ',', '.', ':', ';']);
            if !core.contains(|c: char| c.is_ascii_digit()) {
                return word.to_string();
            }
            fillers.extend([" ", core]);
            word.replacen(core, "#", 1)
        };
        let wording = sentence.split(' ').map(blank).join(" ");
        let next = self.0.len();
        format!("{}{fillers}", self.0.entry(wording).or_insert(next))
    }

    /// The wordings by number.
    pub fn into_list(self) -> Vec<String> {
        let numbered = self.0.into_iter().sorted_by_key(|&(_, number)| number);
        numbered.map(|(wording, _)| wording).collect()
    }
}
