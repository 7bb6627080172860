//! A player's own forces, and then those that are built in.

use std::path::Path;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Entry, Shelf, Wording};
use crate::engine::Rulebook;
use crate::files::{self, Home, assets};
use crate::force::Force;
use crate::id::Id;
use crate::report::counted;
use crate::rules::{self, RULEBOOKS};
use crate::tui::builder::{Army, Builder, NewForce};
use crate::tui::preview::short_name;
use crate::tui::screen::{Context, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, Scroll, text};
use crate::tui::workpiece::{Original, Work};

pub struct Forces;

pub fn built_in_forces(rulebook: &Rulebook) -> Vec<(Id, Force)> {
    assets::built_in(&format!("{}/forces", rulebook.id))
}

impl Shelf for Forces {
    type Item = Force;
    type Whole = Army;

    fn wording(&self) -> Wording {
        Wording {
            title: "Forces",
            thing: "force",
            verb: "edit",
        }
    }

    fn entries(&self, home: &Home) -> Vec<Entry<Force>> {
        let paths = RULEBOOKS
            .iter()
            .flat_map(|it| files::ron_files(&home.forces(it.id)));
        let stock = RULEBOOKS.iter().flat_map(built_in_forces);
        paths
            .map(Entry::own)
            .chain(stock.map(|(_, force)| Entry::built_in(&force)))
            .collect()
    }

    fn describe(force: &Force, theme: &Theme) -> Vec<Line<'static>> {
        let rules = rules::find(&force.rules).map_or(force.rules.as_str(), |it| short_name(it));
        let models = counted(force.model_count(), "model");
        vec![Line::styled(format!("{rules} · {models}"), theme.dim)]
    }

    fn read(force: &Force) -> anyhow::Result<Army> {
        Ok(Army::of(force, rules::find(&force.rules)?))
    }

    fn draw(army: &Army, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let title = format!("{} · {} pts", army.faction_name(), army.bill.points());
        let inside = canvas.panel(area, title).inner(Margin::new(1, 0));
        let faults = army
            .faults(theme)
            .into_iter()
            .flat_map(|line| text::hang(line, inside.width, 2));
        let outline = army
            .outline(inside.width.min(64), theme)
            .into_iter()
            .flatten();
        Scroll::default().draw(faults.chain(outline).collect(), inside, canvas);
    }

    fn open(
        &self,
        army: &Army,
        path: Option<&Path>,
        _: &mut Context,
    ) -> anyhow::Result<Transition> {
        let work = Work::on(army.force.clone(), Original::at(path));
        Ok(Transition::push(Builder::new(work, army.rulebook)))
    }

    fn create(&self, _: &mut Context) -> Transition {
        Transition::push(NewForce::default())
    }

    fn rename(path: &Path, name: &str) -> anyhow::Result<()> {
        Work::<Force>::rename_file(path, name)
    }
}
