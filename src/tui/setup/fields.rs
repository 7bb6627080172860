//! The rows of the set-up form.

use ratatui::text::Span;

use super::Action;
use super::plan::{Change, Kind, Plan, stock_map};
use crate::dice::Seed;
use crate::engine::{DiceMode, Level, MapChoice, Seat, Setting, Setup, Values};
use crate::id::{self, Id};
use crate::rules::{ForceChoice, MapSource};
use crate::table::{Density, Landscape};
use crate::tui::board::names;
use crate::tui::preview;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Field, TextDialog};

const LONGEST_NAME: usize = 24;
const MOST_TURNS: u16 = Setup::MOST_TURNS;

pub fn fields(plan: &Plan, theme: Option<&Theme>) -> Vec<Field<Action>> {
    let start = match plan.kind {
        Kind::Battle => "Start the battle",
        Kind::Campaign => "Start the campaign",
    };
    let start = Field::button(start, Action::Start)
        .about("Everything below has a good default. Change what you like.");
    let mut fields = vec![start];
    let rule =
        |setting: &'static Setting| optional_rule(plan, setting).about(setting.about.as_ref());
    // What only a campaign has, such as its length, belongs with the game.
    let of_battles = &plan.rulebook().catalogue().settings;
    let settings = plan.request.rulebook.catalogue().settings.iter();
    let (rules, terms): (Vec<_>, Vec<_>) =
        settings.partition(|it| of_battles.iter().any(|own| own.id == it.id));
    fields.extend(game(plan));
    fields.extend(terms.into_iter().map(rule));
    for seat in Seat::all(plan.request.names.len()) {
        fields.extend(player(plan, seat, theme));
    }
    fields.extend(headed("Optional rules", rules.into_iter().map(rule)));
    let deployment = (plan.kind == Kind::Battle).then(|| deployment(plan));
    fields.extend(headed(
        "Options",
        deployment.into_iter().chain(options(plan)),
    ));
    fields
}

fn headed(
    heading: &'static str,
    mut fields: impl Iterator<Item = Field<Action>>,
) -> impl Iterator<Item = Field<Action>> {
    fields
        .next()
        .map(|first| first.under(heading))
        .into_iter()
        .chain(fields)
}

fn game(plan: &Plan) -> Vec<Field<Action>> {
    let (rulebook, scenario) = (plan.request.rulebook, plan.scenario());
    let scenarios = &rulebook.catalogue().scenarios;
    let games = plan.kind.games();
    let chosen = scenarios
        .iter()
        .position(|it| it.id == scenario.id)
        .unwrap_or(0);
    let mut fields = vec![
        Field::one_of(
            "Rules",
            0..games.len(),
            &plan.game,
            |&it| games[it].0.name.to_owned(),
            |it| Change::Game(it).into(),
        )
        .about(rulebook.blurb)
        .under("Game"),
        Field::one_of(
            "Scenario",
            0..scenarios.len(),
            &chosen,
            |&it| scenarios[it].name.clone(),
            |it| Change::Scenario(scenarios[it].id.clone()).into(),
        )
        .about(&scenario.goal),
    ];
    if scenario.seats.start() < scenario.seats.end() {
        let seats = &plan.request.names.len();
        let change = |seats| Change::Seats(seats).into();
        let field = Field::one_of(
            "Players",
            scenario.seats.clone(),
            seats,
            usize::to_string,
            change,
        );
        fields.push(field.about("How many sides fight."));
    }
    if plan.kind == Kind::Campaign {
        return fields;
    }
    let description = plan
        .setup
        .as_ref()
        .map_or("", |setup| setup.map.description());
    let change = |map| Change::Map(map).into();
    fields.push(
        Field::one_of("Map", plan.maps(), &plan.request.map, map_name, change).about(description),
    );
    if let Some(MapSource::Stock(MapChoice::Generated(like))) = plan.request.map {
        let generated =
            |density| MapSource::Stock(MapChoice::Generated(Landscape { density, ..like }));
        let change = |density| Change::Map(Some(generated(density))).into();
        let field = Field::one_of(
            "Scenery",
            Density::ALL,
            &like.density,
            |it| it.name().to_owned(),
            change,
        );
        fields.push(field.about("How much is set out on the table."));
    }
    fields
}

fn map_name(map: &Option<MapSource>) -> String {
    match map {
        None => "the scenario's own".to_owned(),
        Some(MapSource::Own(map)) => format!("{} (yours)", map.name()),
        Some(MapSource::Stock(MapChoice::Generated(like))) => {
            format!("generated: {}", like.theme.name())
        }
        Some(MapSource::Stock(MapChoice::Named(id))) => {
            stock_map(id).map_or(id.as_str(), |it| it.name()).to_owned()
        }
    }
}

fn player(plan: &Plan, seat: Seat, theme: Option<&Theme>) -> Vec<Field<Action>> {
    let (request, colour) = (&plan.request, Setup::COLOURS[seat.index()]);
    let typed = &request.names[seat.index()];
    let read = move |name: &str| match name.chars().count() {
        ..=LONGEST_NAME => Ok(Change::Name(seat, id::printable(name).into_owned()).into()),
        _ => Err(format!("a name has at most {LONGEST_NAME} letters")),
    };
    let style = theme.map(|theme| theme.seat(Some(seat.index())).name);
    let players = [
        None,
        Some(Level::Easy),
        Some(Level::Normal),
        Some(Level::Hard),
        Some(Level::Random),
    ];
    let computer = request.computers.get(&seat).copied();
    let mut fields = vec![
        Field::typed(
            "Name",
            if typed.is_empty() { colour } else { typed },
            TextDialog::new("Name", typed, read),
        )
        .about("What the screen and the log call this side.")
        .under(Span::styled(
            format!("Seat {seat}"),
            style.unwrap_or_default(),
        )),
        Field::one_of(
            "Played by",
            players,
            &computer,
            |it| names::player(*it),
            |level| Change::Computer(seat, level).into(),
        )
        .about("The computer sees only what a person in its seat would."),
    ];
    let label = |force: &ForceChoice| {
        let found = plan.forces.iter().find(|(known, _)| known == force);
        found.map(|(_, label)| label.clone()).unwrap_or_default()
    };
    fields.extend(request.forces.get(seat.index()).map(|chosen| {
        let forces = plan.forces.iter().map(|(force, _)| force.clone());
        Field::one_of("Force", forces, chosen, label, |force| {
            Change::Force(seat, force).into()
        })
        .about("Forces that you build, under Forces in the menu, are listed here too.")
    }));
    fields
}

fn deployment(plan: &Plan) -> Field<Action> {
    let name = |&itself: &bool| {
        if itself {
            "done for you"
        } else {
            "by the players"
        }
        .to_owned()
    };
    let change = |itself| Change::DeploysItself(itself).into();
    Field::one_of(
        "Deployment",
        [false, true],
        &plan.deploys_itself,
        name,
        change,
    )
    .about("Set each unit down yourselves, or begin with all of them on the table.")
}

fn options(plan: &Plan) -> [Field<Action>; 3] {
    let request = &plan.request;
    let turns = request.turns.map(|turns| turns.to_string());
    let ask_turns = TextDialog::new("Turns", turns.clone().unwrap_or_default(), read_turns)
        .saying("Leave it empty for the scenario's own length.");
    let seed = request
        .seed
        .map(|seed| seed.to_string())
        .unwrap_or_default();
    let ask_seed =
        TextDialog::new("Seed", &seed, read_seed).saying("Leave it empty for a fresh one.");
    let dice = |dice: &DiceMode| match dice {
        DiceMode::Auto => "rolled for you".to_owned(),
        DiceMode::Manual => "your own, typed in".to_owned(),
    };
    [
        Field::typed(
            "Turns",
            turns.unwrap_or_else(|| "the scenario's own".to_owned()),
            ask_turns,
        )
        .about("A battle ends after so many turns."),
        Field::one_of(
            "Dice",
            [DiceMode::Auto, DiceMode::Manual],
            &request.dice,
            dice,
            |it| Change::Dice(it).into(),
        )
        .about("With your own dice, the game asks for each roll."),
        Field::typed("Seed", seed, ask_seed)
            .about("The same seed gives the same dice and the same generated table."),
    ]
}

fn read_turns(typed: &str) -> Result<Action, String> {
    match typed.parse() {
        Ok(turns @ 1..=MOST_TURNS) => Ok(Change::Turns(Some(turns)).into()),
        _ if typed.is_empty() => Ok(Change::Turns(None).into()),
        _ => Err(format!("give a number from 1 to {MOST_TURNS}")),
    }
}

fn read_seed(typed: &str) -> Result<Action, String> {
    match typed.parse() {
        Ok(seed) => Ok(Change::Seed(Seed(seed)).into()),
        Err(_) if typed.is_empty() => Ok(Change::Seed(Seed::fresh()).into()),
        Err(_) => Err("a seed is a whole number, such as 1815".to_owned()),
    }
}

fn optional_rule(plan: &Plan, setting: &'static Setting) -> Field<Action> {
    let set = plan
        .request
        .settings
        .iter()
        .find(|(id, _)| *id == setting.id);
    let value = set.map_or(&setting.default, |(_, value)| value);
    let label = preview::titled(&setting.id);
    let change = |value| Change::Setting(setting.id.clone(), value).into();
    match &setting.values {
        Values::OneOf(values) => {
            let name = |value: &Id| value.as_str().replace('-', " ");
            Field::one_of(label, values.iter().cloned(), value, name, change)
        }
        Values::Number(range) => {
            let read = move |typed: &str| match typed.parse() {
                Ok(number) if range.contains(&number) => Ok(change(Id::new(&number.to_string()))),
                _ => Err(format!(
                    "give a number from {} to {}",
                    range.start(),
                    range.end()
                )),
            };
            Field::typed(
                &label,
                value.as_str(),
                TextDialog::new(&label, value.as_str(), read),
            )
        }
    }
}
