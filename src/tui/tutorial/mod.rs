//! A guided first battle. Its table, forces and lessons are all in `assets/tutorial`.

#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::battle::{self, Advice, Coach};
use super::screen::{AnyScreen, Context};
use super::setup::launch;
use crate::dice::Seed;
use crate::engine::{BadSetup, Deed, Event, Game, Level, Placement, Seat, Viewer};
use crate::files::assets;
use crate::force::Force;
use crate::id::Id;
use crate::rules::{self, ForceChoice, MapSource, Request};
use crate::save::SaveFile;
use crate::table::{Cell, Map, Zone};

const PUPIL: Seat = Seat::FIRST;

static COURSE: LazyLock<Course> = LazyLock::new(|| assets::load("tutorial/first-battle.ron"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Course {
    scenario: Id,
    settings: Vec<(Id, Id)>,
    seed: Seed,
    turns: u16,
    forces: [Force; 2],
    placements: Vec<Placement>,
    map: Arc<Map>,
    lessons: Vec<Lesson>,
}

/// The first lesson that is due and has not been learnt is the one on show. Both follow from the
/// game alone, so an undo, a reload or a pupil who goes another way never loses the thread.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lesson {
    title: String,
    words: String,
    /// Lit on the table.
    light: Option<Zone>,
    when: Occasion,
    /// It has been learnt once any of these is so.
    #[serde(default)]
    until: Vec<Proof>,
}

#[derive(Deserialize)]
enum Occasion {
    /// The pupil is asked, and this verb is open.
    Offered(String),
    /// The other side is playing.
    Waiting,
    /// The pupil is asked anything.
    Asked,
    Over,
}

#[derive(Deserialize)]
enum Proof {
    /// The pupil has given a command with this verb.
    Gave(String),
    /// The pupil's units have had so many activations.
    Activated(usize),
    /// The game has been left and taken up again.
    Resumed,
}

pub fn open(cx: &mut Context) -> anyhow::Result<AnyScreen> {
    let game = COURSE.game()?;
    let file = SaveFile::fresh(&cx.home.saves(), &game);
    let tutor = Tutor { is_resumed: false };
    Ok(battle::start(file, game, Some(Box::new(tutor)), cx))
}

/// The lessons go on in a saved game that is the guided battle.
pub fn coach_for(game: &Game) -> Option<Box<dyn Coach>> {
    let is_guided = game.setup().seed == COURSE.seed && game.setup().map == COURSE.map;
    is_guided.then(|| Box::new(Tutor { is_resumed: true }) as _)
}

impl Course {
    fn game(&self) -> Result<Game, BadSetup> {
        let request = Request {
            scenario: Some(self.scenario.clone()),
            settings: self.settings.clone(),
            seed: Some(self.seed),
            turns: Some(self.turns),
            forces: self.forces.clone().map(ForceChoice::Vouched).into(),
            computers: [(Seat::SECOND, Level::Easy)].into(),
            placements: self.placements.clone(),
            map: Some(MapSource::Own(Arc::clone(&self.map))),
            ..Request::new(rules::find(&self.forces[0].rules)?)
        };
        launch::deployed(request.start()?)
    }
}

struct Tutor {
    is_resumed: bool,
}

impl Tutor {
    fn is_proved(&self, proof: &Proof, game: &Game) -> bool {
        match proof {
            Proof::Gave(verb) => verbs_given(game).any(|it| it == verb),
            Proof::Activated(times) => activations(game) >= *times,
            Proof::Resumed => self.is_resumed,
        }
    }
}

impl Coach for Tutor {
    fn advise(&mut self, game: &Game) -> Option<Advice> {
        let is_learnt = |lesson: &Lesson| lesson.until.iter().any(|it| self.is_proved(it, game));
        let lesson = COURSE
            .lessons
            .iter()
            .find(|it| !is_learnt(it) && it.when.holds_in(game))?;
        let cells: Vec<Cell> = lesson.light.into_iter().flat_map(Zone::cells).collect();
        Some(Advice {
            title: lesson.title.clone(),
            words: Vec::from_iter(lesson.words.split_whitespace()).join(" "),
            cells,
        })
    }
}

impl Occasion {
    fn holds_in(&self, game: &Game) -> bool {
        let Some(question) = game.question() else {
            return matches!(self, Self::Over);
        };
        match self {
            Self::Offered(verb) if question.seat() == PUPIL => {
                let blank = question.blank();
                let actors = blank.open_choices().filter(|(choice, _)| choice.is_actor);
                let mut menus = actors.map(|(_, draft)| draft).chain([blank.clone()]);
                menus.any(|menu| {
                    menu.open_choices()
                        .any(|(choice, _)| choice.word.to_string() == *verb)
                })
            }
            Self::Waiting => question.seat() != PUPIL,
            Self::Asked => question.seat() == PUPIL,
            Self::Offered(_) | Self::Over => false,
        }
    }
}

fn activations(game: &Game) -> usize {
    let view = game.view(Viewer::Public);
    let is_own =
        |event: &&Event| matches!(event, Event::Activated(it) if view.owner(*it) == Some(PUPIL));
    game.journal().events().filter(is_own).count()
}

fn verbs_given(game: &Game) -> impl Iterator<Item = &str> {
    let acts = game
        .journal()
        .moments()
        .iter()
        .filter_map(|it| it.act.as_ref());
    acts.filter(|act| act.seat == PUPIL)
        .filter_map(|act| match &act.deed {
            Deed::Answer(command) => command.as_str().split(' ').next(),
            _ => None,
        })
}
