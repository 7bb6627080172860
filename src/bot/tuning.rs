//! What a ruleset's data says about how the computer should play it.
//!
//! Games differ in how deadly a turn is and in what wins them. `assets/RULESET/temperament.ron`
//! holds the best weights known, and `normal.ron` places `normal` between `easy` and `hard`.
//! Both are optional.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::style::Style;
use super::temperament::Temperament;
use crate::files::assets;
use crate::rules::RULEBOOKS;

pub struct Tuning {
    pub best: Temperament,
    pub normal: Temperament,
    pub normal_style: Style,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct NormalFile {
    style: Option<Style>,
    temperament: Option<Temperament>,
}

impl Tuning {
    const PLAIN: Self = Self {
        best: Temperament::STEADY,
        normal: Temperament::STEADY,
        normal_style: Style::NORMAL,
    };

    pub fn of(rules: &str) -> &'static Self {
        static ALL: LazyLock<BTreeMap<&str, Tuning>> = LazyLock::new(|| {
            let ids = RULEBOOKS.iter().map(|rulebook| rulebook.id);
            ids.map(|id| (id, Tuning::read(id))).collect()
        });
        ALL.get(rules).unwrap_or(&Self::PLAIN)
    }

    fn read(rules: &str) -> Self {
        let best = assets::find(&format!("{rules}/temperament.ron")).unwrap_or(Self::PLAIN.best);
        let normal: NormalFile = assets::find(&format!("{rules}/normal.ron")).unwrap_or_default();
        Self {
            best,
            normal: normal.temperament.unwrap_or(best),
            normal_style: normal.style.unwrap_or(Self::PLAIN.normal_style),
        }
    }
}
