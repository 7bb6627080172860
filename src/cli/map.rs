//! `sandtable map`

use std::io;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};

use super::output::Output;
use super::setup::as_file;
use crate::dice::Seed;
use crate::files;
use crate::id::Id;
use crate::report::Plan;
use crate::rules;
use crate::table::{Density, Landscape, Map, Theme};

/// Make up a map, or check one
#[derive(Subcommand)]
pub enum MapCommand {
    /// Write a fair map to standard output
    Generate(Generate),
    /// Draw a map, and say whether a game can be played on it
    ///
    /// It exits with 1 and the reason if there is no room to deploy or no way across.
    Check {
        /// A map file, or a name from `list maps`
        #[arg(value_name = "FILE")]
        map: String,
    },
}

#[derive(Args)]
pub struct Generate {
    /// In inches; one number makes a square
    #[arg(long, value_name = "WIDTHxDEPTH", default_value = "48x48", value_parser = size)]
    size: (i16, i16),
    /// What sort of country it is
    #[arg(long, default_value = "mixed", ignore_case = true)]
    #[arg(value_parser = one_of(Theme::ALL, Theme::name))]
    theme: Theme,
    /// How much scenery there is
    #[arg(long, default_value = "normal", ignore_case = true)]
    #[arg(value_parser = one_of(Density::ALL, Density::name))]
    density: Density,
    /// The same flags and seed give the same map [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl MapCommand {
    pub fn execute(self) -> Result<Output> {
        match self {
            Self::Generate(flags) => flags.generate(),
            Self::Check { map } => check(&map),
        }
    }
}

impl Generate {
    fn generate(self) -> Result<Output> {
        let landscape = Landscape {
            width: self.size.0,
            depth: self.size.1,
            theme: self.theme,
            density: self.density,
        };
        let map = landscape.generate(self.seed.map_or_else(Seed::fresh, Seed))?;
        Ok(Output::text(map.to_file()))
    }
}

fn check(typed: &str) -> Result<Output> {
    let map: Map = match as_file(typed) {
        Some(path) => files::read_ron(path)?,
        None if typed == "-" => {
            let text = files::read_stream(io::stdin()).context("standard input")?;
            files::from_ron(&text).context("standard input")?
        }
        None => {
            let (_, map) =
                Id::new(typed).find_in("file or map", rules::stock_maps(), |it| &it.0)?;
            Map::clone(map)
        }
    };
    (map.playable()).with_context(|| format!("{typed} cannot be played"))?;
    let (plan, name) = (Plan::bare(&map), map.name());
    let (width, depth, legend) = (map.width(), map.depth(), plan.legend());
    let text = format!("{name}: {width} x {depth}, playable\n{plan}{legend}");
    Ok(Output::text(text))
}

fn size(typed: &str) -> Result<(i16, i16)> {
    let (width, depth) = typed.split_once(['x', 'X', '×']).unwrap_or((typed, typed));
    let side = |text: &str| {
        text.trim()
            .parse()
            .context("write it as, for example, 48x36")
    };
    Ok((side(width)?, side(depth)?))
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name)).map(move |typed| {
        let is_named = |&choice: &T| name(choice).eq_ignore_ascii_case(&typed);
        all.into_iter().find(is_named).expect("clap has checked it")
    })
}
