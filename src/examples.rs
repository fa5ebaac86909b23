//! The examples that end `--help`, for the commands whose modules have none of their own.

pub const OUTFLANK: &str = "\
Examples:
  outflank play --level 3
  outflank analyze f5d6c3d3c4 --top 3
  outflank review game.ggf --html review.html
  outflank solve --help";

pub const PLAY: &str = "\
Examples:
  outflank play --level 3
  outflank play --clock 15:00+5 --ponder
  outflank play --handicap 2
  outflank play --variant reversi";

pub const NBOARD: &str = "\
Examples:
  outflank nboard --book my.book
  outflank nboard --threads 1 --log /tmp/outflank.log";

pub const GTP: &str = "\
Examples:
  outflank gtp --clock 1:00 --ponder
  echo 'genmove black' | outflank gtp --level 8";

pub const CASSIO: &str = "\
Examples:
  outflank cassio --threads 4 --hash 1024
  echo 'ENGINE-PROTOCOL get-version' | outflank cassio";

pub const BOOK: &str = "\
Examples:
  outflank book show f5d6
  outflank book merge built-in --out my.book
  outflank book learn games.ggf --book my.book
  outflank book grow my.book --time 1h
  outflank book import book.dat --out edax.book";

pub const PERFT: &str = "\
Examples:
  outflank perft 11
  outflank perft 8 --from f5d6c3";

pub const BENCH: &str = "\
Examples:
  outflank bench
  outflank bench --instructions portable --depth 12";

pub const COMPLETIONS: &str = "\
Examples:
  outflank completions bash > ~/.local/share/bash-completion/completions/outflank
  outflank completions fish > ~/.config/fish/completions/outflank.fish
  outflank completions powershell >> $PROFILE";

pub const MAN: &str = "\
Examples:
  outflank man | man -l -
  outflank man --out ~/.local/share/man/man1";

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use crate::Cli;
    use crate::arguments::join_pasted_text;

    #[test]
    fn every_command_has_examples_and_they_parse() {
        let program = Cli::command();
        for command in program.get_subcommands().chain([&program]) {
            let help = command.get_after_help().unwrap_or_else(|| panic!("{command} has none"));
            let help = help.to_string().replace("\\\n", "");
            for example in help.strip_prefix("Examples:\n").unwrap().lines() {
                let words = shlex::split(example).unwrap().into_iter();
                let words = words.skip_while(|word| word != "outflank");
                let words = words.take_while(|word| !word.starts_with(['|', '>']));
                let words =
                    join_pasted_text(crate::edax::translate(words.map(Into::into)).unwrap());
                assert!(!words.is_empty(), "{example}");
                if let Err(error) = Cli::try_parse_from(words) {
                    assert_eq!(error.exit_code(), 0, "{example}: {error}");
                }
            }
        }
    }
}
