//! A test for each rule. Unless it says otherwise, Red's first model stands at B2, so that a model
//! in column B is three inches nearer than its row number. A retainer has 4 in every stat and a
//! gauss rifle: it checks on 6+, hits on 6+ before modifiers, and damages its like on 5+.

mod actions;
mod combat;
mod counters;
mod cover;
mod forces;
mod morale;
mod movement;
mod properties;
mod reactions;
mod secrecy;
mod shooting;
mod special_rules;
mod templates;
mod turn;
mod victory;
mod weapons;

use std::sync::Arc;

use super::UrbanWar;
use super::orders::Order;
use super::state::{Phase, Readiness, Status};
use crate::engine::trial::{Scene, Trial, cell, model};
use crate::engine::{Distance, Odds, OddsQuery, Ruleset, UnitId};
use crate::files::from_ron;
use crate::id::Id;
use crate::table::{Length, Terrain, Tile, Zone};
use Pose::{Done, Lock, Snap, Watch};

type Game = Trial<UrbanWar>;

const RETAINER: &str = "triad-retainer";
const VETERAN: &str = "triad-retainer +cal-1";
const NAGINATA: &str = "triad-retainer +naginata-pole-arm";
const MARINE: &str = "colonial-marine";
const ELITE: &str = "colonial-marine +cal-2";
const ANDROSYNTH: &str = "mkii-tactical-androsynth";
const GRAPE_GUNNER: &str = "mkii-tactical-androsynth +grape-gun";
const POINTMAN: &str = "pointman-heavy-androsynth";
const ACHILLES: &str = "achilles-class-biomech";
const ARTEMIS: &str = "artemis-class-biomech";
const ALPHA: &str = "artemis-class-alpha-biomech";

/// For the rules that no printed model reaches.
const MADE_UP_MODELS: &str = r#"(name: "Made up", quotas: [], entries: [
    (id: "grenadier", name: "Grenadier", role: Support, kits: [(weapons: ["launcher"], costs: {0: 20})],
        stats: (AS: 4, SH: 4, ST: 4, T: 4, W: 1, CD: 4, SZ: 2, MV: 4)),
    (id: "ogre", name: "Ogre", role: Support, kits: [(weapons: ["cannon"], costs: {0: 50})],
        stats: (AS: 4, SH: 4, ST: 4, T: 4, W: 5, CD: 4, SZ: 2, MV: 4), rules: [MultipleAttacks(2)]),
    (id: "imp", name: "Imp", role: Support, kits: [(weapons: ["cannon"], costs: {0: 5})],
        stats: (AS: 4, SH: 9, ST: 4, T: 4, W: 1, CD: 10, SZ: 1, MV: 4)),
    (id: "giant", name: "Giant", role: Support, kits: [(weapons: ["cannon"], costs: {0: 90})],
        stats: (AS: 4, SH: 4, ST: 4, T: 4, W: 1, CD: 4, SZ: 6, MV: 4)),
    (id: "spotter", name: "Spotter", role: Support, kits: [(weapons: ["cannon"], costs: {0: 20})],
        stats: (AS: 4, SH: 4, ST: 4, T: 4, W: 1, CD: 1, SZ: 2, MV: 4), rules: [Sniper, TacticalAwareness]),
    (id: "sniper", name: "Cheap sniper", role: Support, kits: [(weapons: ["cannon"], costs: {0: 7, 1: -7})],
        stats: (AS: 4, SH: 4, ST: 4, T: 4, W: 1, CD: 4, SZ: 2, MV: 4)),
    (id: "comet", name: "Comet", role: Support, kits: [(weapons: ["cannon"], costs: {0: 1})],
        stats: (AS: 4, SH: 4, ST: 4, T: 4, W: 1, CD: 4, SZ: 2, MV: 2000000000)),
    (id: "dreamer", name: "Dreamer", role: Support, kits: [(weapons: ["moonbeam"], costs: {0: 1})],
        stats: (AS: 4, SH: 4, ST: 4, T: 4, W: 1, CD: 4, SZ: 2, MV: 4)),
])"#;

const MADE_UP_WEAPONS: [&str; 2] = [
    r#"(id: "launcher", name: "Launcher", hands: Two, traits: [Template(SmallCircle), IndirectFire],
        lines: (short: (dam: Fixed(4)), medium: (dam: Fixed(4))))"#,
    r#"(id: "cannon", name: "Cannon", hands: Two,
        lines: (cc: (dam: Fixed(4)), short: (dam: Fixed(4), dam_dice: 2)))"#,
];

fn rules() -> UrbanWar {
    let mut rules = UrbanWar::load();
    let lists = &mut rules.lists;
    lists
        .factions
        .push((Id::new("made-up"), from_ron(MADE_UP_MODELS).unwrap()));
    lists
        .armoury
        .extend(MADE_UP_WEAPONS.map(|it| from_ron(it).unwrap()));
    rules
}

/// How a model begins: with an order, or having had its turn.
#[derive(Clone, Copy)]
enum Pose {
    Watch,
    Snap,
    Lock,
    Done,
}

/// A table in the making. Its models are `a.1`, `b.1` and so on.
struct Table {
    scene: Scene<UrbanWar>,
    statuses: Vec<Status>,
}

fn table() -> Table {
    sized(60)
}

fn sized(side: i16) -> Table {
    let mut scene = Scene::open(side, side);
    scene.rules = rules();
    Table {
        scene,
        statuses: Vec::new(),
    }
}

/// Red's model at B2 is about to act, and Blue's has had its turn.
fn duel(red: &str, pose: Pose, blue: &str, place: &str) -> Game {
    table().red(red, "B2", pose).blue(blue, place, Done).begin()
}

impl Table {
    /// Cells are written `B4` or `A4:D6`.
    fn with(self, terrain: Terrain, cells: &str) -> Self {
        self.tiled(terrain.into(), cells)
    }

    fn roof(self, inches: i32, cells: &str) -> Self {
        let (terrain, ground) = (Terrain::Roof, Length::inches(inches));
        self.tiled(Tile { terrain, ground }, cells)
    }

    fn tiled(mut self, tile: Tile, cells: &str) -> Self {
        let (first, last) = cells.split_once(':').unwrap_or((cells, cells));
        for cell in Zone::spanning(cell(first), cell(last)).cells() {
            Arc::make_mut(&mut self.scene.setup.map).set_tile(cell, tile);
        }
        self
    }

    fn red(self, spec: &str, place: &str, pose: Pose) -> Self {
        self.seat(1, spec, place, pose)
    }

    fn blue(self, spec: &str, place: &str, pose: Pose) -> Self {
        self.seat(2, spec, place, pose)
    }

    /// An empty place leaves the model to be deployed.
    fn seat(mut self, seat: usize, spec: &str, place: &str, pose: Pose) -> Self {
        let places = Vec::from_iter(Some(place).filter(|it| !it.is_empty()));
        self.scene = self.scene.unit(seat, "vasa", &[spec], &places);
        let (order, readiness) = match pose {
            Watch => (Order::OverWatch, Readiness::Watching),
            Snap => (Order::SnapFire, Readiness::Fresh),
            Lock => (Order::LockFire, Readiness::Fresh),
            Done => (Order::SnapFire, Readiness::Spent),
        };
        self.statuses.push(Status {
            order: Some(order),
            readiness,
            ..Status::default()
        });
        self
    }

    /// The model that was added last.
    fn panicked(mut self) -> Self {
        self.statuses.last_mut().unwrap().panicked = true;
        self
    }

    fn scenario(mut self, id: &str, turns: u16) -> Self {
        self.scene = self.scene.scenario(id).turns(turns);
        self
    }

    /// From the very beginning, whatever the poses.
    fn start(self, dice: &[i32]) -> Game {
        self.scene.start(dice)
    }

    /// In the snap-fire stage of the first turn, with Red first. The last seat gets a bystander
    /// in the far corner, and the turn lasts until that has acted.
    fn begin(self) -> Game {
        let last = self.scene.setup.players.len();
        let Self { scene, statuses } = self.seat(last, RETAINER, "BH60", Lock);
        let mut game = scene.build();
        game.arrange(|cx| {
            cx.begin_turn();
            cx.state_mut().phase = Phase::Activation(Order::SnapFire);
            for (index, status) in statuses.iter().enumerate() {
                *cx.status_mut(UnitId::from_index(index).model(0)) = *status;
            }
        });
        game.start(&[]);
        game
    }
}

/// What the tests ask of a game.
trait Probe {
    /// The next die is for this, and needs so much.
    fn wants(&mut self, label: &str, need: i32) -> &mut Self;
    /// No die is wanted, and the question's prompt holds these words.
    fn asks(&mut self, seat: u8, words: &str) -> &mut Self;
    /// Every seat seals this order for all, and Red wins the initiative and goes first.
    fn order_all(&mut self, order: &str) -> &mut Self;
    /// Every model that is left does nothing, until the turn or the game is over.
    fn idle(&mut self) -> &mut Self;
    fn lives(&self, id: &str) -> bool;
    fn is_at(&self, id: &str, place: &str) -> bool;
    fn is(&self, id: &str, mark: &str) -> bool;
    /// The seat's number; none for a draw.
    fn winner(&self) -> Option<u8>;
}

impl Probe for Game {
    #[track_caller]
    fn wants(&mut self, label: &str, need: i32) -> &mut Self {
        let (prompt, wanted) = (
            self.question().prompt(),
            format!("d10: {label}, needing {need}+"),
        );
        assert!(
            prompt.contains(&wanted),
            "`{prompt}` is not `{wanted}`\n{}",
            self.log()
        );
        self
    }

    #[track_caller]
    fn asks(&mut self, seat: u8, words: &str) -> &mut Self {
        let (asked, prompt) = (self.asked(), self.question().prompt());
        let fits = asked == seat && prompt.contains(words) && !self.wants_die();
        assert!(fits, "seat {asked} is asked `{prompt}`\n{}", self.log());
        self
    }

    #[track_caller]
    fn order_all(&mut self, order: &str) -> &mut Self {
        while !self.wants_die() {
            self.play(&format!("all {order}"), &[]).play("done", &[]);
        }
        self.dictate(&[10]);
        while self.wants_die() {
            self.dictate(&[1]);
        }
        self.play("first 1", &[])
    }

    #[track_caller]
    fn idle(&mut self) -> &mut Self {
        let turn = self.board.turn();
        while self.board.outcome().is_none() && self.board.turn() == turn {
            let actor = self.question().blank().choices()[0].word.to_string();
            self.play(&format!("wait {actor}"), &[]);
        }
        self
    }

    fn lives(&self, id: &str) -> bool {
        self.model(id).is_alive()
    }

    fn is_at(&self, id: &str, place: &str) -> bool {
        self.model(id).at() == Some(cell(place))
    }

    fn is(&self, id: &str, mark: &str) -> bool {
        self.marks(id).iter().any(|it| it == mark)
    }

    #[track_caller]
    fn winner(&self) -> Option<u8> {
        let outcome = self.board.outcome().expect("the game goes on");
        outcome.winner.map(|seat| seat.number())
    }
}

/// A range of nought stands for close combat.
fn query(attacker: &str, target: &str, inches: i32, with: &[&str]) -> OddsQuery {
    OddsQuery {
        attacker: attacker.parse().unwrap(),
        target: target.parse().unwrap(),
        weapon: None,
        distance: Some(match inches {
            0 => Distance::Melee,
            _ => Distance::Range(Length::inches(inches)),
        }),
        with: with.iter().copied().map(Id::new).collect(),
    }
}

#[track_caller]
fn odds(attacker: &str, target: &str, inches: i32, with: &[&str]) -> Odds {
    rules()
        .odds(&query(attacker, target, inches, with))
        .unwrap()
}

/// In whole percent.
#[track_caller]
fn hit(attacker: &str, target: &str, inches: i32, with: &[&str]) -> i32 {
    (odds(attacker, target, inches, with).hit * 100.0).round() as i32
}

/// The chance of any wound, in tenths of a percent.
#[track_caller]
fn harm(attacker: &str, target: &str, inches: i32, with: &[&str]) -> i32 {
    ((1.0 - odds(attacker, target, inches, with).wounds[0]) * 1000.0).round() as i32
}
