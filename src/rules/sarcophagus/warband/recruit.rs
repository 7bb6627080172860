//! One model, from its spec: what it buys, what it leaves behind, and what it has learnt.

use std::sync::{Arc, LazyLock};

use crate::force::{Bill, ModelSpec, Points};
use crate::id::{Id, Unknown};
use crate::rules::sarcophagus::fighter::{Fighter, Profile};
use crate::rules::sarcophagus::lists::{
    ABILITIES, Ability, Armor, Class, Entry, Gear, Item, License, Lists, Nature, TRAITS, Trait,
    Weapon,
};

pub const TOP_LEVEL: i32 = 5;
/// The most that a free item may cost, for each level.
pub const GIFT_PER_LEVEL: Points = Points(15);

/// A model being fitted out.
#[derive(Clone)]
pub struct Recruit<'a> {
    pub entry: &'a Entry,
    pub purchases: Vec<Item<'a>>,
    faction: Option<&'a Id>,
    issued: Vec<&'a Weapon>,
    issued_armor: &'a Armor,
    issued_gear: Vec<&'a Gear>,
    level: i32,
    traits: Vec<Trait>,
    abilities: Vec<Ability>,
}

/// What a `+option` asks for.
#[derive(Clone, Copy)]
enum Choice<'a> {
    Buy(Item<'a>),
    Leave(&'a Id),
    /// Taken into account before the rest.
    Kit,
    Level(i32),
    Trait(Trait),
    Ability(Ability),
}

impl<'a> Recruit<'a> {
    /// Whatever is wrong with the options goes on the bill; the price does not.
    pub fn new(lists: &'a Lists, spec: &ModelSpec, bill: &mut Bill) -> Result<Self, Unknown> {
        let entry = lists.model(&spec.model)?;
        let options = &spec.options;
        let kit = entry
            .kits
            .iter()
            .find(|kit| kit.first().is_some_and(|it| options.contains(it)));
        let kit = kit.or(entry.kits.first()).into_iter().flatten();
        let fists = Id::literal("unarmed");
        let fists = Some(&fists).filter(|_| !entry.natures.contains(&Nature::Noncombatant));
        let weapons = kit.chain(&entry.weapons).chain(fists);
        let mut recruit = Self {
            entry,
            purchases: Vec::new(),
            faction: lists.faction_of(entry),
            issued: weapons
                .map(|id| lists.weapon(id))
                .collect::<Result<_, _>>()?,
            issued_armor: lists.armor(&entry.armor)?,
            issued_gear: entry
                .gear
                .iter()
                .map(|id| lists.gear(id))
                .collect::<Result<_, _>>()?,
            level: 1,
            traits: Vec::new(),
            abilities: Vec::new(),
        };
        recruit.choose(lists, options, bill);
        recruit.make_room();
        for problem in recruit.problems() {
            bill.fault(format!("{}: {problem}", entry.name));
        }
        Ok(recruit)
    }

    fn choose(&mut self, lists: &'a Lists, options: &[Id], bill: &mut Bill) {
        if options.is_empty() {
            return;
        }
        let entry = self.entry;
        let choices = choices(lists, entry);
        for option in options {
            match choices.iter().find(|(id, _)| id == option) {
                Some((_, choice)) => self.take(*choice),
                None => {
                    let known = choices.iter().map(|(id, _)| id);
                    let unknown = Unknown::new("option", option.as_str(), known);
                    bill.fault(format!("{}: {unknown}", entry.name));
                }
            }
        }
    }

    pub fn cost(&self) -> Points {
        let prices = self.purchases.iter().filter_map(|item| item.sale());
        let prices = prices.map(|sale| sale.price);
        let gift = prices
            .clone()
            .filter(|price| *price <= GIFT_PER_LEVEL * self.level)
            .max();
        let gift = gift.filter(|_| self.traits.contains(&Trait::CantTakeItWithYou));
        self.entry.price + prices.sum() - gift.unwrap_or_default()
    }

    pub fn enlist(&self) -> Fighter {
        let entry = self.entry;
        let profile = Profile {
            id: entry.id.clone(),
            name: entry.name.clone(),
            class: entry.class,
            cost: self.cost(),
            level: self.level,
            stats: entry.stats,
            parts: entry.parts,
            size: entry.size,
            natures: entry.natures.clone(),
            armor: self.armor().clone(),
        };
        let traits = entry.traits.iter().chain(&self.traits).copied().collect();
        let mut fighter = Fighter::new(Arc::new(profile), traits, self.abilities.clone());
        fighter.equip(self.weapons(), self.gear());
        fighter
    }

    /// All that it carries, weapons in loadout order, and whether each came with it.
    pub fn kit(&self) -> impl Iterator<Item = (&'a Id, bool)> {
        let bought = self.purchases.iter().map(|item| (item.id(), false));
        let armor = self
            .bought_armor()
            .next()
            .is_none()
            .then_some(&self.issued_armor.id);
        let issued = self
            .issued
            .iter()
            .map(|weapon| &weapon.id)
            .chain(armor)
            .chain(self.issued_gear.iter().map(|gear| &gear.id));
        bought.chain(issued.map(|id| (id, true)))
    }

    /// The items that it may buy, if it has room for them.
    pub fn wares(&self, lists: &'a Lists) -> Vec<(Id, Points)> {
        let open = lists
            .wares()
            .filter(|&(item, _)| self.objection_to(item).is_none());
        open.map(|(item, sale)| (item.id().clone(), sale.price))
            .collect()
    }

    fn take(&mut self, choice: Choice<'a>) {
        match choice {
            Choice::Buy(item) => self.purchases.push(item),
            Choice::Leave(id) => {
                if let Some(place) = self.issued.iter().position(|weapon| weapon.id == *id) {
                    self.issued.remove(place);
                }
            }
            Choice::Level(level) => self.level = level,
            Choice::Trait(earned) if !self.traits.contains(&earned) => self.traits.push(earned),
            Choice::Ability(new) if !self.abilities.contains(&new) => self.abilities.push(new),
            Choice::Kit | Choice::Trait(_) | Choice::Ability(_) => {}
        }
    }

    /// An overloaded model leaves behind the starting weapons that its purchases replace.
    fn make_room(&mut self) {
        while self.is_overloaded() {
            let is_replaced = |old: &&Weapon| self.bought_weapons().any(|new| new.kind == old.kind);
            let Some(place) = self.issued.iter().position(is_replaced) else {
                return;
            };
            self.issued.remove(place);
        }
    }

    fn bought_weapons(&self) -> impl Iterator<Item = &'a Weapon> {
        self.purchases.iter().filter_map(|item| match item {
            Item::Weapon(weapon) => Some(*weapon),
            _ => None,
        })
    }

    fn bought_armor(&self) -> impl Iterator<Item = &'a Armor> {
        self.purchases.iter().filter_map(|item| match item {
            Item::Armor(armor) => Some(*armor),
            _ => None,
        })
    }

    fn weapons(&self) -> impl Iterator<Item = &'a Weapon> {
        self.bought_weapons().chain(self.issued.iter().copied())
    }

    fn armor(&self) -> &'a Armor {
        self.bought_armor().next().unwrap_or(self.issued_armor)
    }

    fn gear(&self) -> impl Iterator<Item = &'a Gear> {
        let issued = self.issued_gear.iter().copied();
        issued.chain(self.purchases.iter().filter_map(|item| match item {
            Item::Gear(gear) => Some(*gear),
            _ => None,
        }))
    }

    fn load(&self) -> i32 {
        let weapons = self.weapons().map(|weapon| weapon.weight);
        let gear = self.gear().map(|gear| gear.weight);
        weapons.chain(gear).sum::<i32>() + self.armor().weight
    }

    fn is_overloaded(&self) -> bool {
        !self.purchases.is_empty() && self.load() > self.entry.stats.eqp
    }

    fn problems(&self) -> Vec<String> {
        let refusals = self.purchases.iter().filter_map(|&item| {
            let reason = self.objection_to(item)?;
            Some(format!("cannot have `{}`, {reason}", item.id()))
        });
        let mut problems: Vec<_> = refusals.collect();
        if self.bought_armor().count() > 1 {
            problems.push("can wear only one suit of armor".to_owned());
        }
        if self.is_overloaded() {
            let (load, eqp) = (self.load(), self.entry.stats.eqp);
            problems.push(format!("carries WGT {load}, but has EQP {eqp}"));
        }
        problems.extend(self.unearned_skills());
        problems
    }

    fn objection_to(&self, item: Item) -> Option<String> {
        let sale = item.sale()?;
        match sale.license {
            _ if !self.faction.is_some_and(|own| sale.to.contains(own)) => {
                Some("which is not in its armory".to_owned())
            }
            Some(License::Own(needed)) if !self.entry.traits.contains(&needed) => {
                Some(format!("which only a {} may carry", needed.name()))
            }
            _ => (!self.entry.may_use(item)).then(|| "which it is unable to use".to_owned()),
        }
    }

    /// Each level gained may bring a trait; levels 3 and 5 bring a trait or an ability too.
    fn unearned_skills(&self) -> Option<String> {
        let head_start = i32::from(self.entry.class == Class::Leader);
        let milestones = (self.level - 1) / 2;
        let (traits, abilities) = (self.traits.len() as i32, self.abilities.len() as i32);
        let most_abilities = head_start + milestones;
        let unspent = most_abilities - abilities.max(head_start);
        let most_traits = head_start + self.level - 1 + unspent;
        let (count, most, what) = if abilities > most_abilities {
            (abilities, most_abilities, "abilities")
        } else {
            (traits, most_traits, "earned traits")
        };
        let level = self.level;
        (count > most).then(|| format!("level {level} allows {most} {what}, not {count}"))
    }
}

fn choices<'a>(lists: &'a Lists, entry: &'a Entry) -> Vec<(Id, Choice<'a>)> {
    let kits = entry.kits.iter().filter_map(|kit| kit.first());
    let kits = kits.map(|id| (id.clone(), Choice::Kit));
    let wares = lists
        .wares()
        .map(|(item, _)| (item.id().clone(), Choice::Buy(item)));
    let mut choices: Vec<_> = kits.chain(wares).collect();
    if lists.faction_of(entry).is_none() {
        return choices;
    }
    if !entry.natures.contains(&Nature::BuiltInWeapons) {
        let leave = |id| (Id::new(&format!("no-{id}")), Choice::Leave(id));
        choices.extend(entry.weapons.iter().map(leave));
    }
    choices.extend(SKILLS.iter().cloned());
    choices
}

/// The options that are the same for every model.
static SKILLS: LazyLock<Vec<(Id, Choice<'static>)>> = LazyLock::new(|| {
    let levels =
        (1..=TOP_LEVEL).map(|level| (Id::new(&format!("level-{level}")), Choice::Level(level)));
    let traits = TRAITS
        .earned()
        .map(|it| (it.rule.id(), Choice::Trait(it.rule)));
    let abilities = ABILITIES
        .iter()
        .map(|it| (it.rule.id(), Choice::Ability(it.rule)));
    levels.chain(traits).chain(abilities).collect()
});
