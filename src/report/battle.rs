//! The account of a battle, in Markdown, to post to a club's forum.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::markdown::{plain, table};
use super::{Figures, Luck, Plan, UnitRecord};
use crate::engine::{
    Entry, EntryKind, Event, Journal, Log, Seat, Setup, View, Viewer, name_of, verdict,
};

/// No game is longer, though a file may claim to be.
const LAST_TURN_DRAWN: u16 = Setup::MOST_TURNS;

/// `rules` is the rulebook's name.
pub fn battle_report(rules: &str, setup: &Arc<Setup>, journal: &Journal, viewer: Viewer) -> String {
    let view = journal.view(setup, viewer);
    let figures = Figures::of(setup, journal, viewer);
    let mut parts = vec![opening(rules, setup, &view), players(setup, &view)];
    let log = Log::of(setup, viewer, journal);
    let mut plans = plans(setup, journal, viewer);
    for entries in log.entries().chunk_by(|a, b| a.turn == b.turn) {
        parts.push(turn(entries));
        parts.extend(plans.remove(&entries[0].turn));
    }
    parts.extend([
        scores(&figures, &view),
        units(&figures, &view),
        luck(&figures, &view),
    ]);
    parts.join("\n")
}

fn opening(rules: &str, setup: &Setup, view: &View) -> String {
    let names = view.seats().map(|seat| plain(&view[seat].name));
    let scenario = view.announcements().first().map(|(name, _)| name);
    let standing = match view.outcome() {
        Some(outcome) => verdict(view, outcome),
        None => "The battle is not over".to_owned(),
    };
    format!(
        "# {}\n\n{}, {}, on {} ({} x {} inches), seed {}.\n\n**{}.**\n",
        Vec::from_iter(names).join(" against "),
        plain(rules),
        plain(scenario.map_or(setup.scenario.as_str(), |name| name)),
        plain(view.map().name()),
        view.map().width(),
        view.map().depth(),
        setup.seed,
        plain(standing),
    )
}

fn players(setup: &Setup, view: &View) -> String {
    let rows = setup.forces().map(|(seat, force)| {
        vec![
            seat.to_string(),
            plain(&view[seat].name),
            plain(&force.name),
            plain(force.faction.as_str()),
            view[seat].score.to_string(),
        ]
    });
    table(
        headings(["Seat", "Player", "Force", "Faction", "Score"]),
        rows,
    )
}

fn turn(entries: &[Entry]) -> String {
    let title = match entries[0].turn {
        0 => "Deployment".to_owned(),
        turn => format!("Turn {turn}"),
    };
    let mut text = format!("## {title}\n\n");
    for entry in entries {
        let words = plain(&entry.text);
        match entry.kind {
            EntryKind::Turn => {}
            EntryKind::Verdict | EntryKind::Phase => {
                text = format!("{}\n\n**{words}**\n\n", text.trim_end());
            }
            EntryKind::Action(_) | EntryKind::Remark | EntryKind::TurnLimit => {
                text.extend(["- ", &words, "\n"])
            }
        }
    }
    format!("{}\n", text.trim_end())
}

/// The table at the end of each turn.
fn plans(setup: &Setup, journal: &Journal, viewer: Viewer) -> BTreeMap<u16, String> {
    let mut plans = BTreeMap::new();
    let mut draw = |view: &View| {
        if view.turn() <= LAST_TURN_DRAWN {
            plans.entry(view.turn()).or_insert_with(|| {
                let plan = Plan::of(view);
                format!("```text\n{plan}{}\n```\n", plan.legend())
            });
        }
    };
    let mut view = View::new(setup, viewer);
    for event in journal.events() {
        if matches!(event, Event::TurnBegan(_)) {
            draw(&view);
        }
        view.apply(event);
    }
    draw(&view);
    plans
}

fn scores(figures: &Figures, view: &View) -> String {
    let mut titles = headings(["Turn"]);
    titles.extend(view.seats().map(|seat| plain(&view[seat].name)));
    let rows = figures.scores.iter().zip(1..).map(|(scores, turn)| {
        let scores = scores.iter().map(ToString::to_string);
        [usize::to_string(&turn)]
            .into_iter()
            .chain(scores)
            .collect()
    });
    format!("## Score by turn\n\n{}", table(titles, rows))
}

fn units(figures: &Figures, view: &View) -> String {
    let row = |unit: &UnitRecord| {
        vec![
            side(unit.seat, view),
            plain(name_of(view, unit.id)),
            unit.worth.to_string(),
            format!("{} of {}", unit.lost, unit.models),
            unit.kills.to_string(),
            unit.destroyed.to_string(),
        ]
    };
    let titles = headings(["Player", "Unit", "Points", "Lost", "Kills", "Destroyed"]);
    format!(
        "## Units\n\n{}",
        table(titles, figures.units.iter().map(row))
    )
}

fn luck(figures: &Figures, view: &View) -> String {
    let row = |luck: &Luck| {
        vec![
            side(Some(luck.seat), view),
            luck.title().to_owned(),
            luck.rolled.to_string(),
            luck.passed.to_string(),
            format!("{:.1}", luck.expected),
            format!("{:+.1}", luck.surplus()),
        ]
    };
    let titles = headings(["Player", "Dice", "Rolled", "Passed", "Expected", "Luck"]);
    format!("## Luck\n\n{}", table(titles, figures.luck.iter().map(row)))
}

fn side(seat: Option<Seat>, view: &View) -> String {
    plain(seat.map_or("Neutral", |seat| &view[seat].name))
}

fn headings<const N: usize>(titles: [&str; N]) -> Vec<String> {
    titles.map(String::from).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::run;
    use crate::report::tests::skirmish;

    #[test]
    fn each_turn_is_told_and_then_drawn() {
        let game = skirmish();
        let report = battle_report("Drill", game.setup(), game.journal(), Viewer::Public);
        let turns: Vec<_> = report.split("\n## Turn ").collect();
        assert!(turns[0].starts_with("# Red against Blue\n\nDrill, Exercise"));
        assert!(turns[2].contains("\n 8 . b2. "), "{}", turns[2]);
        assert!(turns[3].contains("b.1 killed") && turns[3].contains("\n 8 . . . "));
        assert!(report.contains("| Blue   | hits | 1      | 0      | 0.5      | -0.5 |"));
    }

    #[test]
    fn a_secret_is_told_only_to_those_who_may_know_it() {
        let mut game = skirmish();
        run(&mut game, &["watch b.2"]).unwrap();
        let tells = |viewer| {
            battle_report("Drill", game.setup(), game.journal(), viewer).contains("on watch")
        };
        assert!(tells(Viewer::Seat(Seat::SECOND)) && !tells(Viewer::Public));
    }
}
