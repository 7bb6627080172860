//! The Phazon's powers. Obliterate is not here: it is fired like any other weapon.

use crate::engine::{
    Action, Event, ModelId, Preview, Purpose, Route, Spots, Step, Token, TokenKind, UnitId,
};
use crate::id::Id;
use crate::rules::void::dice::check;
use crate::rules::void::movement::Landing;
use crate::rules::void::orders::Deed;
use crate::rules::void::profile::{Power, Special};
use crate::rules::void::sight::Outlook;
use crate::rules::void::state::{Activation, Phase, Portal, Readiness};
use crate::rules::void::{Battle, Cx, Menu, Offer};
use crate::rules::void_system::{Roll, can_stand};
use crate::table::{Base, Cell, Length};

const TELEPORTS_FROM: Length = Length::inches(6);
const TELEPORTS_TO: i16 = 24;
const SHELLS_WITHIN: Length = Length::inches(12);
/// The shares of a unit's worth that computer players reckon a lift and a shell at.
const WORTH_OF_A_LIFT: f64 = 0.15;
const WORTH_OF_A_SHELL: f64 = 0.05;

#[derive(Debug, Clone)]
pub enum Casting {
    Teleport(UnitId, Vec<Route>),
    Portal(Cell),
    Shell(UnitId),
}

impl Casting {
    /// None where no check is needed.
    fn roll(&self, battle: &Battle, phazon: ModelId) -> Option<Roll> {
        let roll = Roll::on_stat(battle.profile(phazon).stats.command);
        match *self {
            Self::Teleport(unit, _) => {
                let sizes = battle
                    .models(unit)
                    .map(|it| i32::from(battle.profile(it).stats.size));
                Some(roll.with(-((sizes.sum::<i32>() - 1).max(0) / 2), "bulk"))
            }
            Self::Portal(_) => Some(roll),
            Self::Shell(_) => None,
        }
    }

    pub fn preview(&self, battle: &Battle, phazon: ModelId) -> Preview {
        let mut preview = Preview::saying(match self.roll(battle, phazon) {
            Some(roll) => format!("check {roll}"),
            None => "+3 armour; cannot move or shoot".to_owned(),
        });
        match self {
            Self::Teleport(_, routes) => preview.routes.clone_from(routes),
            Self::Portal(exit) => preview.area.push(*exit),
            Self::Shell(_) => {}
        }
        preview
    }
}

pub fn powers(battle: &Battle, activation: &Activation) -> Vec<Offer> {
    let offer = |power, word, label, menu: fn(&Battle, ModelId) -> Menu| {
        let phazon = battle.model_with(activation.unit, Special::Power(power))?;
        let is_spent = activation.fired.contains(&phazon) || battle.holds_portal(phazon);
        let offer = Offer::then(word, label, move |battle| menu(battle, phazon));
        Some(
            offer
                .purpose(Purpose::Ability)
                .unless(is_spent.then_some("it is using a power already")),
        )
    };
    let powers = [
        offer(Power::Teleport, "teleport", "Teleport", teleports),
        offer(Power::Portal, "portal", "Open a portal", portals),
        offer(Power::Shell, "shell", "Power shell", shells),
    ];
    powers.into_iter().flatten().collect()
}

/// An offer for each other friendly unit, and for the squad that the Phazon has joined. It is
/// closed unless the unit is near and in sight.
fn friends(
    battle: &Battle,
    phazon: ModelId,
    within: Length,
    offer: impl Fn(UnitId, String) -> Offer,
) -> Menu {
    let own = battle.board[phazon].unit;
    let outlook = Outlook::of(battle, own);
    let is_in_reach = |unit| {
        unit == own
            || outlook
                .range_to(phazon, unit)
                .is_some_and(|range| range <= within)
    };
    let joined = (battle.models(own).count() > 1).then_some(own);
    let offers = battle.friendly_units(own).chain(joined).map(|unit| {
        let name = battle.board[unit].name.to_string();
        if battle.state[unit].shell.is_some() {
            Offer::closed(unit, name, "it is in a power shell")
        } else if is_in_reach(unit) {
            offer(unit, name)
        } else {
            Offer::closed(
                unit,
                name,
                format!("{unit} is not in sight within {within}"),
            )
        }
    });
    Menu::list("choose a friendly unit", offers)
}

fn worth(battle: &Battle, unit: UnitId) -> f64 {
    battle
        .troops(unit)
        .map(|model| battle.worth(model.id))
        .sum()
}

fn teleports(battle: &Battle, phazon: ModelId) -> Menu {
    let caster = &battle.board[phazon];
    let (own, origin) = (caster.unit, caster.base);
    friends(battle, phazon, TELEPORTS_FROM, |unit, name| {
        let sites = move |battle: &Battle| {
            let seen = cells_in_sight(battle, phazon);
            let allows = move |_: &Battle, base: Base| {
                origin.gap(base) <= Length::inches(TELEPORTS_TO.into()) && seen.contains(base.at)
            };
            let landing = Landing::new(unit, origin.bounds().grown(TELEPORTS_TO + 1), allows);
            let menu = landing
                .menu(move |routes| Deed::Cast(phazon, Casting::Teleport(unit, routes)).by(own));
            menu.explaining(|_, cell| format!("{cell} is not free, in sight and within 24\""))
        };
        let is_eager = battle.board[unit.model(0)].card.tactics.melee
            && battle.state[unit].turn.readiness == Readiness::Inactivated
            && !battle.is_engaged(unit);
        let merit = if is_eager {
            worth(battle, unit) * WORTH_OF_A_LIFT
        } else {
            0.0
        };
        let is_anchored = battle.models(unit).any(|model| battle.holds_portal(model));
        Offer::then(unit, name, sites)
            .merit(merit)
            .unless(is_anchored.then_some("it is holding a portal open"))
    })
}

fn cells_in_sight(battle: &Battle, phazon: ModelId) -> Spots {
    let (map, caster) = (battle.board.map(), &battle.board[phazon]);
    let outlook = Outlook::of(battle, caster.unit);
    let is_seen =
        |spot| can_stand(map, spot) && outlook.sees_spot(phazon, spot, caster.card.height);
    Spots::new(map.cells().filter(|&cell| is_seen(Base::point(cell))))
}

fn portals(battle: &Battle, phazon: ModelId) -> Menu {
    let unit = battle.board[phazon].unit;
    let survey = move |battle: &Battle| {
        (
            cells_in_sight(battle, phazon).suggesting(battle.board[phazon].base.at),
            (),
        )
    };
    let exit =
        move |_: &Battle, _: &_, cell| Deed::Cast(phazon, Casting::Portal(cell)).by(unit).menu();
    let menu = Menu::cells("choose where it comes out", survey, exit);
    menu.explaining(|_, cell| format!("{cell} is out of sight, or nobody could stand there"))
}

fn shells(battle: &Battle, phazon: ModelId) -> Menu {
    friends(battle, phazon, SHELLS_WITHIN, |unit, name| {
        let own = battle.board[phazon].unit;
        let order = Deed::Cast(phazon, Casting::Shell(unit)).by(own);
        let has_acted = unit != own && battle.state[unit].turn.readiness == Readiness::Activated;
        let merit = if has_acted {
            worth(battle, unit) * WORTH_OF_A_SHELL
        } else {
            0.0
        };
        let offer = Offer::to(unit, name, order.menu()).merit(merit);
        offer.unless(battle.is_engaged(unit).then_some("it is in close combat"))
    })
}

pub fn cast(cx: &mut Cx, phazon: ModelId, casting: &Casting) -> Step {
    let action = |verb| Action::new(Purpose::Ability, phazon, verb);
    let action = match *casting {
        Casting::Teleport(unit, _) => action("teleports").at(unit),
        Casting::Portal(_) => action("opens a portal"),
        Casting::Shell(unit) => action("puts a power shell on").at(unit),
    };
    cx.act(action, |cx| {
        if let Some(roll) = casting.roll(cx, phazon)
            && !check(cx, phazon, "to use the power", &roll)?
        {
            cx.note(phazon, "fails");
            return Ok(());
        }
        match *casting {
            Casting::Teleport(_, ref routes) => routes.iter().for_each(|route| cx.follow(route)),
            Casting::Portal(exit) => open_portal(cx, Portal { phazon, exit }),
            Casting::Shell(unit) => cx.state_mut()[unit].shell = Some(phazon),
        }
        Ok(())
    })
}

fn token_of(phazon: ModelId) -> Id {
    Id::new(&format!("portal {}", phazon.mustered_in()))
}

fn open_portal(cx: &mut Cx, portal: Portal) {
    let token = Token {
        name: format!("Portal of {}", portal.phazon).into(),
        glyph: '@',
        cells: vec![portal.exit],
        kind: TokenKind::Marker,
    };
    cx.set_token(token_of(portal.phazon), token);
    cx.state_mut().portals.push(portal);
}

/// Before the unit has been given any order.
pub fn closing_portal(battle: &Battle, activation: &Activation) -> Option<Offer> {
    let unit = activation.unit;
    let phazon = battle
        .models(unit)
        .find(|&model| battle.holds_portal(model))?;
    let close = Offer::answer(
        "close",
        "Close the portal",
        Deed::ClosePortal(phazon).by(unit),
    );
    (activation.next == Phase::Move).then(|| close.purpose(Purpose::Ability))
}

/// Does nothing unless the model is holding one open.
pub fn collapse_portal(cx: &mut Cx, model: ModelId) {
    if cx.holds_portal(model) {
        cx.state_mut()
            .portals
            .retain(|portal| portal.phazon != model);
        cx.emit(Event::TokenRemoved(token_of(model)));
        cx.note(model, "lets its portal close");
    }
}

pub fn lift_shells(cx: &mut Cx, phazon: ModelId) {
    for unit in cx.unit_ids() {
        if cx.state[unit].shell == Some(phazon) {
            cx.state_mut()[unit].shell = None;
        }
    }
}
