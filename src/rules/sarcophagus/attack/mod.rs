//! The arithmetic of one attack. The roll, the preview and `odds` all read the same [`Attack`].

mod blow;
mod defense;
mod forecast;
mod to_hit;

use super::fighter::{Effect, Fighter, Pace, Slot};
use super::lists::{Ability, Amount, Mode, Part, Tag, Use, WeaponKind};
use super::traits;
use crate::dice::Die;

pub use blow::{Blow, Luck};
pub use defense::{Cover, Defense, Tier};
pub use to_hit::{Cause, ToHit};

pub const D12: Die = Die::D12;

/// On what terms an attack is made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Manner {
    #[default]
    Action,
    /// Costs no AP, and does not count toward the weapon's RoF.
    Free,
    Overwatch,
    Suppress,
    Countermeasure,
    Ability(Ability),
}

impl Manner {
    /// Whether it counts toward RoF, and so may burst and end in an ammo check.
    pub fn is_counted(self) -> bool {
        matches!(self, Self::Action | Self::Ability(_))
    }
}

/// All that the table and the players' choices bring to an attack.
#[derive(Debug, Clone, Copy, Default)]
pub struct Situation {
    pub manner: Manner,
    /// A close combat action, whether with a blade or a gun.
    pub is_close: bool,
    pub is_half_range: bool,
    /// 12" or more.
    pub is_far: bool,
    pub is_out_of_range: bool,
    pub is_unseen: bool,
    pub cover: Cover,
    pub uses_pair: bool,
    pub bursts: bool,
    /// It has already shot at this target in this activation.
    pub is_follow_up: bool,
    /// Shot on the way, by Late Goodbye.
    pub is_parting_shot: bool,
    pub is_flanking: bool,
    pub is_flanked: bool,
    pub is_flanked_dirtily: bool,
    pub has_sucker_punch: bool,
    /// How many enemies each is engaged with.
    pub own_foes: i32,
    pub targets_foes: i32,
    pub is_led_from_the_front: bool,
    pub is_at_quarry: bool,
    /// The target was bleeding before the attack.
    pub is_at_bleeder: bool,
    pub shares_a_feature: bool,
    pub is_marked: bool,
    pub storm: i32,
    /// The AP that Frenzy burns.
    pub burnt_ap: i32,
    /// The AN that Manslayer trades for DMG.
    pub traded_negation: i32,
}

/// The parties to an attack, as the traits see them.
#[derive(Clone, Copy)]
pub struct Exchange<'a> {
    pub attacker: &'a Fighter,
    pub slot: Slot,
    pub target: &'a Fighter,
    pub situation: &'a Situation,
}

#[derive(Debug, Clone)]
pub struct Attack {
    pub mode: Mode,
    /// One for each weapon that takes part.
    pub volleys: Vec<Volley>,
    pub to_hit: ToHit,
    /// A hit on this natural face or above scores a second.
    pub doubles_from: Option<i32>,
    pub aim: Aim,
    /// The parts that the attacker would rather strike, best first.
    pub preference: [Part; 4],
    pub blow: Blow,
    pub defense: Defense,
}

/// How far the attacker may shift a hit's location.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    AsRolled,
    Margin,
    TwiceMargin,
    Chosen,
}

/// What one weapon adds to an action.
#[derive(Debug, Clone, Copy)]
pub struct Volley {
    pub slot: Slot,
    pub uses: i32,
    pub shots: Amount,
    /// Twice, for Close Order.
    pub multiple: i32,
    pub extra_dice: i32,
    /// The damage dice that it may still reroll.
    pub deadly: i32,
}

impl Exchange<'_> {
    pub fn is_shot(&self) -> bool {
        !self.situation.is_close
    }

    pub fn kind(&self) -> WeaponKind {
        self.attacker[self.slot].weapon.kind
    }

    pub fn is_melee(&self) -> bool {
        self.kind() != WeaponKind::Gun
    }

    pub fn is_stationary(&self) -> bool {
        self.attacker.pace == Pace::Still
    }

    /// Whether the weapon has had all the uses that its RoF allows.
    pub fn is_beyond_rof(&self, mode: &Mode) -> bool {
        self.situation.manner.is_counted() && self.attacker[self.slot].uses >= mode.rof
    }

    fn volleys(&self, mode: &Mode) -> Vec<Volley> {
        let twin = self
            .attacker
            .twin_of(self.slot)
            .filter(|_| self.situation.uses_pair);
        let slots = std::iter::once(self.slot).chain(twin);
        slots.map(|slot| self.volley(slot, mode)).collect()
    }

    fn volley(&self, slot: Slot, mode: &Mode) -> Volley {
        let (carried, situation) = (&self.attacker[slot], self.situation);
        let is_repeat = situation.manner.is_counted() && carried.uses > 0;
        let uses_left = (mode.rof - carried.uses).max(1);
        Volley {
            slot,
            uses: if situation.bursts { uses_left } else { 1 },
            shots: mode.rolled(Tag::Frenzy).unwrap_or(mode.shots),
            multiple: 1 + i32::from(mode.has(Tag::CloseOrder) && situation.is_half_range),
            extra_dice: i32::from(mode.has(Tag::RapidFire) && is_repeat),
            deadly: mode.rating(Tag::Deadly) - carried.deadly_rerolls,
        }
    }

    /// What moving costs a shot, before any trait.
    fn pace_penalty(&self, mode: &Mode) -> i32 {
        let is_unwieldy = mode.has(Tag::Heavy) || traits::is_cumbersome(self.attacker, self.slot);
        let penalty = match self.attacker.pace {
            Pace::Still => 0,
            Pace::Moved => 1 + i32::from(is_unwieldy),
            _ if self.situation.is_parting_shot => 1 + i32::from(is_unwieldy),
            Pace::Ran | Pace::Sprinted => 2,
        };
        let is_steadied = self.attacker.is_fitted_with(self.slot, &Use::Stabilizer);
        (penalty - i32::from(mode.has(Tag::Light)) - i32::from(is_steadied)).max(0)
    }
}

impl Attack {
    /// A line for each roll, with its modifiers.
    pub fn explanation(&self) -> Vec<String> {
        let dice = |volley: &Volley| match volley.shots.die {
            None => volley
                .dice_for(volley.uses * volley.shots.with_face(0))
                .to_string(),
            Some(_) => format!("{} x {}", volley.uses * volley.multiple, volley.shots),
        };
        let dice: Vec<_> = self.volleys.iter().map(dice).collect();
        let (to_hit, blow, defense) = (&self.to_hit, &self.blow, &self.defense);
        let mut lines = vec![
            format!(
                "{} to hit on {}: {}",
                dice.join(" + "),
                to_hit.test().need,
                to_hit.tally()
            ),
            format!("damage {}, AN {}", blow.damage + blow.bonus, -blow.negation),
        ];
        let armored = Part::ALL
            .into_iter()
            .filter(|&part| defense.is_armored(part));
        let armored: Vec<_> = armored.map(Part::name).collect();
        if !armored.is_empty() {
            let parts = if armored.len() == Part::ALL.len() {
                "all over".into()
            } else {
                armored.join(", ")
            };
            lines.push(format!(
                "saves on {}: {}",
                defense.save(blow).need,
                defense.save_tally(blow)
            ));
            lines.push(format!("armored {parts}; soaks {}", defense.soak(blow, 0)));
        }
        lines
    }

    pub fn new(exchange: Exchange) -> Self {
        let Exchange {
            attacker,
            target,
            situation,
            ..
        } = exchange;
        let mode = attacker.mode(exchange.slot).into_owned();
        let cover = Cover::against(exchange, &mode);
        let mut attack = Self {
            volleys: exchange.volleys(&mode),
            to_hit: ToHit::new(exchange, &mode, cover.tier),
            doubles_from: mode.has(Tag::Automatic).then_some(11),
            aim: Aim::Margin,
            preference: Part::ALL,
            blow: Blow::of(&mode),
            defense: Defense::new(target, cover, situation.is_close),
            mode,
        };
        attack.blow.bonus += situation.burnt_ap;
        if situation.manner == Manner::Ability(Ability::Virtuoso) {
            attack.aim = Aim::Chosen;
        }
        if situation.manner == Manner::Ability(Ability::SwingForTheFences) {
            attack.blow.favour(Luck::RerollLow);
        }
        traits::tune(exchange, &mut attack);
        attack.preference = attack.best_parts(attacker, target);
        attack
    }

    /// How far a hit on this face may be shifted.
    pub fn shift_for(&self, face: i32) -> i32 {
        match self.aim {
            Aim::AsRolled => 0,
            Aim::Margin => self.to_hit.margin(face),
            Aim::TwiceMargin => 2 * self.to_hit.margin(face),
            Aim::Chosen => D12.sides(),
        }
    }

    /// Where a hit lands, if the attacker shifts it as it would rather.
    pub fn best_part_within(&self, shift: i32, face: i32) -> Part {
        let mut parts = self.preference.into_iter();
        let best = parts.find(|part| part.is_within(shift, face));
        best.expect("the part that was rolled is within reach")
    }

    /// Players go for bare parts, then for the nearest injury; neutrals for the worst wound.
    fn best_parts(&self, attacker: &Fighter, target: &Fighter) -> [Part; 4] {
        let mut parts = Part::ALL;
        if attacker.side.is_none() {
            parts.sort_by_key(|&part| -target.body.damage[part]);
            return parts;
        }
        parts.sort_by_key(|&struck| {
            let part = target.part_that_takes(struck);
            let is_the_end = part == Part::Head && target.is_hampered_in(part);
            let distance = target.damage_to_next_harm(part) - i32::from(is_the_end);
            (self.defense.is_armored(struck), distance)
        });
        parts
    }
}

/// Whether one action may spend all of a gun's remaining uses.
pub fn may_burst(mode: &Mode, situation: &Situation) -> bool {
    (mode.has(Tag::Assault) || mode.has(Tag::Pistol))
        && situation.is_half_range
        && situation.manner == Manner::Action
}

/// Why a model cannot fire this gun after moving as it has.
pub fn objection_to_moving(attacker: &Fighter, slot: Slot, pace: Pace) -> Option<&'static str> {
    let carried = &attacker[slot];
    if pace.is_running() && attacker.mode(slot).has(Tag::Heavy) {
        Some("a Heavy weapon cannot fire after a run")
    } else if pace > Pace::Still
        && carried.is_gun()
        && carried.is_held
        && attacker.excess_weight() > 0
    {
        Some("it is too heavy to move and fire in one turn")
    } else {
        None
    }
}

fn has_got_down(target: &Fighter) -> bool {
    target.is_under(Effect::GotDown)
}
