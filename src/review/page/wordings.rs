//! Sentences stored small. Most differ only in their numbers and squares, so a page keeps each
//! wording once.

use std::collections::HashMap;

use itertools::Itertools;
use outflank_study::Sentence;

/// Each wording with its number.
#[derive(Default)]
pub struct Wordings(HashMap<String, usize>);

impl Wordings {
    /// The number of the wording and then its values: `Flips 2 discs.` may be `7 2`.
    pub fn pack(&mut self, sentence: &Sentence) -> String {
        let next = self.0.len();
        let number = self.0.entry(sentence.wording().to_string()).or_insert(next).to_string();
        [&number].into_iter().chain(sentence.values()).join(" ")
    }

    /// The wordings by number.
    pub fn into_list(self) -> Vec<String> {
        let numbered = self.0.into_iter().sorted_by_key(|&(_, number)| number);
        numbered.map(|(wording, _)| wording).collect()
    }
}
