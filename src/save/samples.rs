//! The finished games that are built into the binary. A fault in one is our bug, and panics.

use include_dir::{Dir, File, include_dir};

use super::Summary;
use super::format::record_from_text;
use crate::engine::Record;
use crate::files;

static SAMPLES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/saves");

#[derive(Debug, Clone)]
pub struct Sample {
    /// The file's name without `.ron`.
    pub name: String,
    pub summary: Summary,
    text: &'static str,
}

/// In order of name.
pub fn samples() -> Vec<Sample> {
    let is_save = |file: &&File<'_>| file.path().extension().is_some_and(|it| it == "ron");
    let mut samples: Vec<_> = SAMPLES.files().filter(is_save).map(Sample::of).collect();
    samples.sort_by(|a, b| a.name.cmp(&b.name));
    samples
}

impl Sample {
    pub fn record(&self) -> Record {
        record_from_text(self.text, None)
            .unwrap_or_else(|fault| panic!("saves/{}: {fault}", self.name))
    }

    fn of(file: &'static File<'static>) -> Self {
        let text = file.contents_utf8().expect("a sample is UTF-8");
        Self {
            name: files::stem(file.path()),
            summary: Summary::in_head(text).expect("a sample has a summary"),
            text,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Game;
    use crate::rules::{self, RULEBOOKS};

    /// Otherwise nobody could take one over; a rule fix may call for a new sample.
    #[test]
    fn every_ruleset_has_a_finished_sample_that_verifies() {
        let records: Vec<_> = samples().iter().map(Sample::record).collect();
        for rulebook in &RULEBOOKS {
            assert!(
                records
                    .iter()
                    .any(|it| it.setup.rules.as_str() == rulebook.id)
            );
        }
        for record in records {
            let rulebook = rules::find(&record.setup.rules).unwrap();
            let game = Game::resume(rulebook, record).unwrap().game;
            assert!(game.outcome().is_some(), "{}", rulebook.id);
            assert_eq!(game.verify(), Ok(()), "{}", rulebook.id);
        }
    }
}
