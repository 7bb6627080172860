//! For rule tests: a tiny table, dictated dice and text commands.
//!
//! ```text
//! let mut game = Scene::<Drill>::open(12, 12)
//!     .unit(1, "cadets", &["cadet"], &["B2"])
//!     .unit(2, "cadets", &["2 cadet"], &["B9", "C9 w"])
//!     .start(&[6, 1]);                      // the dice that are rolled before the first question
//! game.play("shoot a b.1", &[5]);           // fails unless it is accepted and uses these dice
//! assert!(!game.model("b.1").is_alive());
//! ```

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::Arc;

use super::cx::{Outset, Reply};
use super::placement::opening_events;
use super::progress::{Run, to_raw};
use super::{
    Command, Cx, DiceMode, Draft, Event, Journal, Log, Model, ModelId, Moment, Placement, Player,
    Purpose, Question, Roll, Ruleset, Seat, Setup, Step, Subject, UnitId, View, Viewer, World,
};
use crate::dice::{Dice, Seed};
use crate::force::{Force, ForceUnit};
use crate::id::Id;
use crate::table::{Cell, Map};

pub fn model(id: &str) -> ModelId {
    id.parse().unwrap()
}

pub fn unit(id: &str) -> UnitId {
    id.parse().unwrap()
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// From one.
pub fn seat(number: usize) -> Seat {
    Seat::from_index(number - 1)
}

/// A set-up in the making. Its forces need not be legal.
pub struct Scene<R> {
    pub rules: R,
    pub setup: Setup,
    units: usize,
}

impl<R: Ruleset> Scene<R> {
    /// The default scenario and settings, on a bare table.
    pub fn open(width: i16, depth: i16) -> Self {
        Self::on(Map::open(width, depth))
    }

    /// On rows of terrain glyphs, as in a map file.
    pub fn drawn(rows: &[&str]) -> Self {
        Self::on(Map::from_rows("Trial", rows).unwrap())
    }

    pub fn on(map: Map) -> Self {
        let rules = R::load();
        let catalogue = rules.catalogue();
        let setup = Setup {
            rules: Id::literal(R::ID),
            scenario: catalogue.scenarios[0].id.clone(),
            seed: Seed(1),
            turns: None,
            dice: DiceMode::Manual,
            settings: catalogue.default_settings(),
            players: Vec::new(),
            placements: Vec::new(),
            map: Arc::new(map),
        };
        Self {
            rules,
            setup,
            units: 0,
        }
    }

    pub fn scenario(mut self, id: &str) -> Self {
        self.setup.scenario = Id::new(id);
        self
    }

    pub fn set(mut self, setting: &str, value: &str) -> Self {
        self.setup.settings.insert(Id::new(setting), Id::new(value));
        self
    }

    pub fn turns(mut self, turns: u16) -> Self {
        self.setup.turns = Some(turns);
        self
    }

    /// Adds the next unit, `a` first; give seats in order. `places` has a `CELL [FACING]` for each
    /// model that begins on the table. They face the far side unless told otherwise.
    pub fn unit(mut self, seat: usize, faction: &str, models: &[&str], places: &[&str]) -> Self {
        let players = &mut self.setup.players;
        if seat == players.len() + 1 {
            players.push(Player {
                name: Setup::COLOURS[seat - 1].to_owned(),
                computer: None,
                force: Force {
                    rules: Id::literal(R::ID),
                    name: "Trial".to_owned(),
                    faction: Id::new(faction),
                    units: Vec::new(),
                    extras: Default::default(),
                },
            });
        }
        assert_eq!(
            seat,
            players.len(),
            "give the units in the order of their seats"
        );
        players[seat - 1].force.units.push(ForceUnit {
            models: models.iter().map(|spec| spec.parse().unwrap()).collect(),
            ..ForceUnit::default()
        });
        let unit = UnitId::from_index(self.units);
        let place = |(index, place)| format!("{} {place}", unit.model(index)).parse::<Placement>();
        self.setup
            .placements
            .extend(places.iter().enumerate().map(place).map(Result::unwrap));
        self.units += 1;
        self
    }

    /// Mustered and placed, with no step run: for [`Trial::call`], or to arrange it first.
    pub fn build(self) -> Trial<R> {
        let opening = self.rules.prepare(&self.setup).unwrap();
        let events = opening_events(&self.setup, opening.musters).unwrap();
        let mut board = self.setup.bare_board();
        events.iter().for_each(|event| board.apply(event));
        let world = Arc::new(World {
            board,
            state: opening.state,
            profiles: Arc::new(opening.profiles),
            setup: Arc::new(self.setup),
        });
        Trial {
            world,
            run: None,
            latest: events.len(),
            events,
        }
    }

    pub fn start(self, dice: &[i32]) -> Trial<R> {
        let mut trial = self.build();
        trial.start(dice);
        trial
    }
}

/// A game under test. It derefs to its [`World`], and panics at anything unexpected. A die that
/// is wanted and not dictated is left as the open question; one dictated and not wanted fails.
pub struct Trial<R: Ruleset> {
    world: Arc<World<R>>,
    run: Option<Arc<Run<R>>>,
    events: Vec<Event>,
    /// Where the events of the last command begin.
    latest: usize,
}

impl<R: Ruleset> Deref for Trial<R> {
    type Target = World<R>;

    fn deref(&self) -> &World<R> {
        &self.world
    }
}

impl<R: Ruleset> Trial<R> {
    /// Runs steps from the world as it is now, up to the first question that is not for a die.
    #[track_caller]
    pub fn start(&mut self, dice: &[i32]) -> &mut Self {
        self.latest = self.events.len();
        let advance = Run::begin(self.outset());
        self.arrive(advance.progress, advance.events);
        self.dictate(dice)
    }

    #[track_caller]
    pub fn play(&mut self, command: &str, dice: &[i32]) -> &mut Self {
        self.latest = self.events.len();
        self.submit(command);
        self.dictate(dice)
    }

    /// Gives further dice.
    #[track_caller]
    pub fn dictate(&mut self, dice: &[i32]) -> &mut Self {
        for (index, face) in dice.iter().enumerate() {
            let unused = &dice[index..];
            assert!(
                self.wants_die(),
                "{unused:?} were not rolled\n{}",
                self.log()
            );
            self.submit(&format!("roll {face}"));
        }
        self
    }

    /// Runs one rule by itself on the world as it is now, with these dice and answers, all of
    /// which it must use. Use it to arrange a position too; then [`Self::start`] goes on from there.
    #[track_caller]
    pub fn call<T>(
        &mut self,
        dice: &[i32],
        answers: &[&str],
        rule: impl Fn(&mut Cx<R>) -> Step<T>,
    ) -> T {
        let mut dice: VecDeque<_> = dice.iter().map(|face| format!("roll {face}")).collect();
        let mut answers: VecDeque<_> = answers.iter().map(ToString::to_string).collect();
        let mut replies = Vec::new();
        loop {
            let mut cx = Cx::new(self.outset(), replies, 0);
            let result = rule(&mut cx);
            let after = cx.into_aftermath();
            let Some(question) = after.question else {
                (self.world, self.run, self.latest) = (after.now.world, None, self.events.len());
                self.events.extend(after.new_events);
                let unused = (dice, answers);
                assert!(
                    unused.0.is_empty() && unused.1.is_empty(),
                    "{unused:?}\n{}",
                    self.log()
                );
                return result.expect("the rule ended the game");
            };
            let given = if is_for_die(&question) {
                &mut dice
            } else {
                &mut answers
            };
            let Some(command) = given.pop_front() else {
                panic!("nothing is dictated for `{}`", question.prompt());
            };
            let draft = question.resolve(&Command::new(command)).unwrap();
            replies = after.replies;
            replies.extend(draft.value().map(Reply::Answer));
        }
    }

    /// Answers a campaign's summons, as though its battle had been fought and reported so.
    #[track_caller]
    pub fn report(&mut self, report: &impl serde::Serialize, dice: &[i32]) -> &mut Self {
        assert!(self.question().summons().is_some(), "no battle is awaited");
        self.latest = self.events.len();
        let reply = Reply::Answer(Arc::new(to_raw(report)));
        let advance = self.run.as_ref().unwrap().with(reply);
        self.arrive(advance.progress, advance.events);
        self.dictate(dice)
    }

    /// Changes what is fixed for the game. Call it straight after [`Scene::build`].
    pub fn reprofile(&mut self, change: impl FnOnce(&mut R::Profiles)) {
        let profiles = &mut Arc::make_mut(&mut self.world).profiles;
        change(Arc::get_mut(profiles).expect("no step has been run"));
    }

    /// A copy that rolls its own dice, started from the world as it is now.
    pub fn reseeded(&self, seed: Seed) -> Self {
        let mut world = World::clone(&self.world);
        let setup = Arc::make_mut(&mut world.setup);
        (setup.seed, setup.dice) = (seed, DiceMode::Auto);
        let mut copy = Self {
            world: Arc::new(world),
            run: None,
            events: self.events.clone(),
            latest: self.latest,
        };
        copy.start(&[]);
        copy
    }

    /// Changes the world by hand. The open step is dropped; [`Self::start`] begins another.
    #[track_caller]
    pub fn arrange(&mut self, change: impl Fn(&mut Cx<R>)) -> &mut Self {
        self.call(&[], &[], |cx| {
            change(cx);
            Ok(())
        });
        self
    }

    #[track_caller]
    pub fn question(&self) -> &Question {
        let question = self.run.as_ref().and_then(|run| run.question.as_ref());
        question.unwrap_or_else(|| panic!("no question is open\n{}", self.log()))
    }

    /// The number of the seat that is being asked.
    #[track_caller]
    pub fn asked(&self) -> u8 {
        self.question().seat().number()
    }

    pub fn wants_die(&self) -> bool {
        self.run
            .as_ref()
            .and_then(|run| run.question.as_ref())
            .is_some_and(is_for_die)
    }

    #[track_caller]
    pub fn accepts(&self, command: &str) -> bool {
        self.question().resolve(&Command::new(command)).is_ok()
    }

    /// Why the command is refused, which it must be.
    #[track_caller]
    pub fn refusal(&self, command: &str) -> String {
        match self.question().resolve(&Command::new(command)) {
            Ok(_) => panic!("`{command}` is accepted"),
            Err(refusal) => refusal.to_string(),
        }
    }

    /// The complete draft of a command, for its preview.
    #[track_caller]
    pub fn draft(&self, command: &str) -> Draft {
        let question = self.question();
        match question.resolve(&Command::new(command)) {
            Ok(draft) => draft,
            Err(refusal) => panic!("`{}`: {refusal}\n{}", question.prompt(), self.log()),
        }
    }

    pub fn model(&self, id: &str) -> &Model {
        &self.world.board[model(id)]
    }

    /// What came of the last command or call.
    pub fn events(&self) -> &[Event] {
        &self.events[self.latest..]
    }

    /// The rolls of the last command or call.
    pub fn rolls(&self) -> Vec<&Roll> {
        let roll = |event| match Event::unveiled(event) {
            Event::Rolled(roll) => Some(&**roll),
            _ => None,
        };
        self.events().iter().filter_map(roll).collect()
    }

    /// Each mark of a unit or model as it reads, secret ones too.
    pub fn marks(&self, subject: &str) -> Vec<String> {
        let mut marks = Vec::new();
        R::marks(&self.world, subject.parse::<Subject>().unwrap(), &mut marks);
        marks.iter().map(ToString::to_string).collect()
    }

    /// The board as the viewer knows it, without marks.
    pub fn view(&self, viewer: Viewer) -> View {
        self.journal().view(&self.setup, viewer)
    }

    /// The whole log, with its details.
    pub fn log(&self) -> String {
        let log = Log::of(&self.setup, Viewer::Referee, &self.journal());
        let lines = log.entries().iter().flat_map(|entry| {
            let details = entry.details.iter().map(|detail| format!("  {detail}\n"));
            std::iter::once(format!("{}\n", entry.text)).chain(details)
        });
        lines.collect()
    }

    pub fn journal(&self) -> Journal {
        let (act, events) = (None, self.events.clone());
        Journal(vec![Arc::new(Moment { act, events })])
    }

    fn outset(&self) -> Outset<R> {
        Outset {
            world: Arc::clone(&self.world),
            dice: Dice::seeded(self.setup.seed),
            manual_dice: self.setup.dice == DiceMode::Manual,
        }
    }

    #[track_caller]
    fn submit(&mut self, command: &str) {
        let value = self.draft(command).value().unwrap();
        let advance = self.run.as_ref().unwrap().with(Reply::Answer(value));
        self.arrive(advance.progress, advance.events);
    }

    fn arrive(&mut self, run: Arc<Run<R>>, events: Vec<Event>) {
        self.world = Arc::clone(&run.world);
        self.run = Some(run);
        self.events.extend(events);
    }
}

fn is_for_die(question: &Question) -> bool {
    let choices = question.blank().choices();
    choices
        .iter()
        .any(|choice| choice.purpose == Some(Purpose::Roll))
}
