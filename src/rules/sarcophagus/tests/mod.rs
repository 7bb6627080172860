//! A test for each rule.
//!
//! A model is written `SPEC @CELL`, and is a Watch Vigilant unless it is named: ACC, CQC and GRIT
//! 7+, MOVE 6, VIT 3; head 3/3, torso 4/2, arms 4/2, legs 3/3; 8+ and AV 2 on head and torso. It
//! holds a rifle (18", RoF 3, d3, AN -1, +1 when still) and has a knife (RoF 2, d3, Wicked).
//!
//! An attack takes its dice to hit; then location, damage and save for each hit; then GRIT tests.

mod abilities;
mod accolades;
mod actions;
mod armor;
mod combat;
mod concoctions;
mod conditioning;
mod feats;
mod gear;
mod injury;
mod innate;
mod maneuvers;
mod melee;
mod morale;
mod neutrals;
mod properties;
mod scenarios;
mod secrets;
mod shooting;
mod tags;
mod terrain;
mod trickery;
mod turn;
mod warband;

use super::attack::Attack;
use super::combat::Strike;
use super::common::*;
use super::injury::{Source, Wound};
use super::lists::Mode;
use super::turn::Beat;
use super::{Sarcophagus, activation};
use crate::engine::trial::{Scene, Trial, cell, model, seat, unit};
use crate::table::{Map, Tile};

type Game = Trial<Sarcophagus>;
type Table = Scene<Sarcophagus>;

fn open_table() -> Table {
    Table::open(40, 40)
}

/// An open table with some cells changed, each to a kind of terrain at a height.
fn table_with(cells: &[(&str, Terrain, i32)]) -> Table {
    let mut map = Map::open(40, 40);
    for &(span, terrain, height) in cells {
        let (first, last) = span.split_once(':').unwrap_or((span, span));
        for cell in Zone::spanning(cell(first), cell(last)).cells() {
            map.set_tile(
                cell,
                Tile {
                    terrain,
                    ground: inches(height),
                },
            );
        }
    }
    Table::on(map)
}

fn spec_and_place(model: &str) -> (String, &str) {
    let (spec, place) = model.split_once('@').unwrap_or((model, ""));
    let is_named = spec
        .trim()
        .starts_with(|first: char| first.is_alphanumeric());
    (
        if is_named {
            spec.to_owned()
        } else {
            format!("watch-vigilant {spec}")
        },
        place,
    )
}

fn with_group(table: Table, seat: usize, models: &[&str]) -> Table {
    let (specs, mut places): (Vec<_>, Vec<_>) =
        models.iter().map(|model| spec_and_place(model)).unzip();
    places.retain(|place| !place.is_empty());
    let faction = if seat == 1 {
        "pillar-task-force"
    } else {
        "swinehorde"
    };
    table.unit(
        seat,
        faction,
        &specs.iter().map(String::as_str).collect::<Vec<_>>(),
        &places,
    )
}

/// Group `a` against Group `b`, with no step run, and no location ever shifted.
fn mustered(table: Table, red: &[&str], blue: &[&str]) -> Game {
    with_group(with_group(table.set("shifting", "never"), 1, red), 2, blue).build()
}

/// The first Table Turn, with each Group to come in order and the first of them acting.
fn begin(mut game: Game) -> Game {
    game.arrange(|cx| {
        cx.limit_turns(Some(cx.profiles.scenario.turns));
        cx.begin_turn();
        let groups = cx
            .board
            .units()
            .iter()
            .map(|group| Beat::BeginGroup(group.id));
        cx.state_mut().agenda = groups.chain([Beat::BottomOfTurn]).collect();
    });
    game.start(&[]);
    game
}

fn fight_on(table: Table, red: &[&str], blue: &[&str]) -> Game {
    begin(mustered(table, red, blue))
}

fn fight(red: &[&str], blue: &[&str]) -> Game {
    fight_on(open_table(), red, blue)
}

/// One against one, 9" apart.
fn firefight(red: &str, blue: &str) -> Game {
    fight(&[&format!("{red} @C2")], &[&format!("{blue} @C12")])
}

/// One against one in base contact, with no rifles.
fn brawl(red: &str, blue: &str) -> Game {
    fight(
        &[&format!("{red} +no-infantry-rifle @J10")],
        &[&format!("{blue} +no-infantry-rifle @J11")],
    )
}

/// Gives `a.1` a plain weapon with these tags: RoF 2, DMG 1, AN 0, and the range that it had.
fn with_tags(mut game: Game, tags: &[Tag]) -> Game {
    game.rearm("a.1", |mode| {
        *mode = Mode {
            range: mode.range,
            rof: 2,
            tags: tags.to_vec(),
            ..Blow::hazard(Amount::flat(1), 0).mode
        }
    });
    game
}

fn tagged(tags: &[Tag]) -> Game {
    with_tags(firefight("", ""), tags)
}

impl Game {
    fn of(&self, id: &str) -> &Fighter {
        &self.state.fighters[model(id)]
    }

    fn at(&self, id: &str) -> String {
        self.model(id).base.at.to_string()
    }

    fn damage(&self, id: &str, part: Part) -> i32 {
        self.of(id).body.damage[part]
    }

    fn score(&self, number: usize) -> i32 {
        self.board[seat(number)].score.0
    }

    fn winner(&self) -> Option<u8> {
        self.board
            .outcome()
            .expect("the sortie goes on")
            .winner
            .map(Seat::number)
    }

    /// Runs one rule, and asks the acting Group for its orders again.
    #[track_caller]
    fn run<T>(&mut self, dice: &[i32], answers: &[&str], rule: impl Fn(&mut Cx) -> Step<T>) -> T {
        let result = self.call(dice, answers, rule);
        self.arrange(|cx| super::turn::next(cx, Beat::Act))
            .start(&[]);
        result
    }

    fn alter(&mut self, id: &str, change: impl Fn(&mut Fighter)) -> &mut Self {
        self.run(&[], &[], |cx| {
            change(&mut cx[model(id)]);
            Ok(())
        });
        self
    }

    fn afflict(&mut self, id: &str, status: Status) -> &mut Self {
        self.alter(id, |fighter| {
            fighter.suffer(status);
            if status == Status::Shock {
                fighter.suffer(Status::Downed);
                (fighter.body.shock_turns, fighter.body.vit_lost) = (3, fighter.full_vit());
            }
        })
    }

    fn scar(&mut self, id: &str, part: Part, damage: i32) -> &mut Self {
        self.alter(id, |fighter| fighter.body.damage[part] = damage)
    }

    fn prepare(&mut self, id: &str) -> &mut Self {
        self.alter(id, |fighter| fighter.has_prep = true)
    }

    /// Changes its first weapon.
    fn rearm(&mut self, id: &str, change: impl Fn(&mut Mode)) -> &mut Self {
        self.alter(id, |fighter| {
            change(&mut Arc::make_mut(&mut fighter.weapons[0].weapon).modes[0])
        })
    }

    /// Damage that has got through.
    #[track_caller]
    fn hurt(&mut self, id: &str, part: Part, damage: i32, dice: &[i32]) -> &mut Self {
        self.run(dice, &[], |cx| {
            super::injury::inflict(cx, model(id), &[Wound { part, damage }], Source::default())
        });
        self
    }

    #[track_caller]
    fn wake(&mut self, id: &str, dice: &[i32]) -> &mut Self {
        self.run(dice, &[], |cx| activation::wake(cx, model(id)));
        self
    }

    /// Makes a casualty of a model, to another's credit.
    fn slay(&mut self, id: &str, by: &str) -> &mut Self {
        self.call(&[], &[], |cx| {
            cx[model(id)].duty.last_hurt_by = Some(model(by));
            super::injury::fell(cx, model(id))
        });
        self.arrange(|cx| super::turn::next(cx, Beat::Act))
            .start(&[])
    }

    /// The attack with the first weapon that can make one: alone, or the last way that it offers.
    #[track_caller]
    fn attack_with(&self, attacker: &str, target: &str, goes_all_out: bool) -> Attack {
        let variants = Strike::variants(
            self,
            model(attacker),
            model(target),
            Manner::Action,
            |_, _| true,
        );
        let mut alike = variants.iter().filter(|it| it.slot == variants[0].slot);
        let strike = if goes_all_out {
            alike.next_back()
        } else {
            alike.next()
        }
        .expect("it cannot attack");
        strike.attack(self, &strike.situation(self).unwrap())
    }

    #[track_caller]
    fn attack(&self) -> Attack {
        self.attack_with("a.1", "b.1", false)
    }

    /// What `a.1` needs to hit `b.1`.
    #[track_caller]
    fn need(&self) -> i32 {
        need_of(&self.attack())
    }

    /// What the die that is being asked for needs.
    #[track_caller]
    fn needs(&self, face: i32) -> bool {
        assert!(self.wants_die(), "{}", self.log());
        self.question()
            .prompt()
            .contains(&format!("needing {face}+"))
    }

    #[track_caller]
    fn passes_grit(&mut self, id: &str, dice: &[i32]) -> bool {
        self.run(dice, &[], |cx| {
            super::checks::tests_grit(cx, model(id), "test")
        })
    }
}

fn least(test: crate::dice::Test) -> i32 {
    test.die
        .faces()
        .find(|&face| test.passes(face))
        .unwrap_or(13)
}

fn need_of(attack: &Attack) -> i32 {
    least(attack.to_hit.test())
}

fn save_of(attack: &Attack) -> i32 {
    least(attack.defense.save(&attack.blow))
}

/// A Group of neutrals, alerted or not, that is about to act after Red's.
fn with_neutrals(mut game: Game, models: &[&str], is_alerted: bool) -> Game {
    let lists = super::lists::Lists::load();
    let (specs, places): (Vec<_>, Vec<_>) =
        models.iter().map(|model| spec_and_place(model)).unzip();
    let fighters: Vec<_> = specs
        .iter()
        .map(|spec| super::warband::lone_fighter(&lists, &spec.parse().unwrap()).unwrap())
        .collect();
    game.run(&[], &[], |cx| {
        let group = super::setup::enlist(cx, None, "Neutrals", fighters.clone());
        for (index, place) in places.iter().enumerate() {
            super::movement::put(cx, group.model(index), cell(place));
            if is_alerted {
                cx[group.model(index)].duty.alertness = super::fighter::Alertness::Alerted;
            }
        }
        cx.state_mut().agenda.insert(1, Beat::BeginGroup(group));
        Ok(())
    });
    game
}
