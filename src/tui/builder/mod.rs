//! Building a force. It knows what the catalogue lists, and asks the rules about all the rest.

mod army;
mod edit;
mod new;
mod picture;
mod posting;
mod shop;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::Line;
use ron::value::RawValue;

use super::board::glossary_lines;
use super::keys::{Key, Keymap, Step};
use super::screen::{Context, Input, Screen, Transition};
use super::theme::Theme;
use super::widgets::{Canvas, Dialog, List, TextDialog};
use super::workpiece::{Chore, Work, Workpiece};
use crate::engine::{Card, Rulebook};
use crate::files;
use crate::force::{Force, ModelSpec};
use crate::id;
use army::Place;
use edit::Edit;
use posting::Post;
use shop::{Aisle, Shop};

pub use army::Army;
pub use new::NewForce;

impl Workpiece for Force {
    fn name(&self) -> &str {
        &self.name
    }

    fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    fn shelf(&self) -> String {
        format!("{}/forces", self.rules)
    }

    fn to_file(&self) -> String {
        format!("{self}\n")
    }
}

pub struct Builder {
    work: Work<Force>,
    army: Army,
    list: List,
    /// It has the keys while it is open.
    shop: Option<Shop>,
    card: Option<Arc<Card>>,
    /// The force of one model that the card was made from. Making one sets up a whole game.
    sitter: Option<Force>,
    /// Shown until the next key.
    remark: Option<&'static str>,
}

#[derive(Debug, Clone)]
pub enum Action {
    Step(Step),
    Edit(Edit),
    Browse(Aisle),
    CloseShop,
    AskUnitName(usize),
    AskWhichPost(usize),
    AskPost(usize, Post),
    AskWhichField,
    AskField(&'static str),
    Tend(Chore),
}

impl Builder {
    pub fn new(work: Work<Force>, rulebook: &'static Rulebook) -> Self {
        let army = Army::of(work.now(), rulebook);
        let mut builder = Self {
            work,
            army,
            list: List::default(),
            shop: None,
            card: None,
            sitter: None,
            remark: None,
        };
        if builder.army.rows.is_empty() {
            builder.browse(Aisle::Units);
        }
        builder.look_up_card();
        builder
    }

    fn place(&self) -> Option<Place> {
        self.army
            .rows
            .get(self.list.selected)
            .map(|&(place, _)| place)
    }

    fn browse(&mut self, aisle: Aisle) {
        self.shop = Some(Shop::new(aisle, &self.army)).filter(|shop| !shop.wares.is_empty());
        self.remark = self.shop.is_none().then_some(match aisle {
            Aisle::Options(_) => "This model has no options.",
            Aisle::Units | Aisle::Models(_) => "The rulebook lists no models for this faction.",
        });
    }

    fn edit(&mut self, edit: &Edit) {
        let (force, place) = edit.applied_to(self.work.now());
        self.work.change(force);
        self.reprice();
        if let Some(place) = place {
            self.list.selected = self.army.rows.partition_point(|&(row, _)| row < place);
        }
        // Options are often taken several at a time.
        self.shop
            .take_if(|shop| !matches!(shop.aisle, Aisle::Options(_)));
        self.shop
            .iter_mut()
            .for_each(|shop| shop.restock(&self.army));
    }

    fn reprice(&mut self) {
        self.army = Army::of(self.work.now(), self.army.rulebook);
        self.list.selected = self
            .list
            .selected
            .min(self.army.rows.len().saturating_sub(1));
    }

    fn look_up_card(&mut self) {
        let spec = match &self.shop {
            Some(shop) => shop.chosen().map(|ware| &ware.sample),
            None => self.place().and_then(|place| self.army.spec(place)),
        };
        let alone = |spec: &ModelSpec| {
            self.army.only(&[ModelSpec {
                count: 1,
                ..spec.clone()
            }])
        };
        let sitter = spec.map(alone);
        if sitter != self.sitter {
            self.card = spec.and_then(|spec| self.army.card(spec));
            self.sitter = sitter;
        }
    }

    /// What the rules, weapons and figures of the card on show mean.
    fn meanings(&self, theme: &Theme) -> Vec<Line<'static>> {
        let terms = self.card.iter().flat_map(|card| {
            let figures = card.weapons.iter().chain(&card.stats);
            card.rules.iter().chain(figures.map(|(name, _)| name))
        });
        glossary_lines(self.army.rulebook, terms, theme)
    }

    fn shop_keys(shop: &Shop) -> Keymap<Action> {
        let (verb, close) = match shop.aisle {
            Aisle::Options(_) => ("take or drop", "done"),
            Aisle::Units | Aisle::Models(_) => ("add", "back"),
        };
        let mut keys = Keymap::new();
        if let Some(ware) = shop.chosen() {
            let buy = Action::Edit(ware.edit.clone());
            keys = keys
                .hint(Key::ENTER, buy.clone(), verb)
                .alias(Key::SPACE, buy);
        }
        keys.hint(Key::ESC, Action::CloseShop, close)
            .alias('q', Action::CloseShop)
            .list(Action::Step, "choose")
    }

    fn force_keys(&self) -> Keymap<Action> {
        let mut keys = Keymap::new().hint('a', Action::Browse(Aisle::Units), "add unit");
        let edit = Action::Edit;
        if let Some(place @ Place { line: Some(_), .. }) = self.place() {
            let (more, fewer) = (Edit::More(place), Edit::Fewer(place));
            let counts = [('+', more.clone()), ('=', more), ('-', fewer)];
            keys = keys
                .hint(Key::ENTER, Action::Browse(Aisle::Options(place)), "options")
                .group(
                    "+ -",
                    counts.map(|(key, it)| (key.into(), edit(it))),
                    "count",
                )
                .hinted()
                .key(
                    '1',
                    edit(Edit::Split(place)),
                    "give one of these models a line of its own, for other options",
                );
        }
        if let Some(place @ Place { unit, .. }) = self.place() {
            keys = keys
                .hint('m', Action::Browse(Aisle::Models(unit)), "add model")
                .alias(Key::ENTER, Action::Browse(Aisle::Models(unit)))
                .hint('x', edit(Edit::Remove(place)), "remove")
                .alias(Key::DELETE, edit(Edit::Remove(place)))
                .key('c', edit(Edit::CopyUnit(unit)), "copy the unit")
                .key('n', Action::AskUnitName(unit), "name the unit")
                .key('K', edit(Edit::Promote(unit)), "move the unit up the list")
                .when(self.army.has_chain_of_command(), |keys| {
                    keys.hint('p', Action::AskWhichPost(unit), "post")
                });
        }
        let has_fields = !self.army.rulebook.catalogue().force_fields.is_empty();
        self.work
            .keys(keys, Action::Tend)
            .when(has_fields, |keys| {
                keys.key(
                    'F',
                    Action::AskWhichField,
                    "what else this game's forces may say",
                )
            })
            .list(Action::Step, "choose a row")
    }

    fn ask_unit_name(&self, unit: usize) -> TextDialog<Action> {
        let read = move |name: &str| {
            Ok(Action::Edit(Edit::NameUnit(
                unit,
                id::printable(name).into_owned(),
            )))
        };
        TextDialog::new(
            "The unit's name",
            self.army.force.units[unit].name.clone().unwrap_or_default(),
            read,
        )
    }

    fn ask_which_field(&self) -> Dialog<Action> {
        let fields = self.army.rulebook.catalogue().force_fields.iter();
        fields.fold(Dialog::new("The force"), |dialog, &field| {
            let value = self
                .army
                .force
                .extras
                .get(field)
                .map_or("none", String::as_str);
            dialog.choice(format!("{field}: {value}"), Action::AskField(field))
        })
    }

    fn ask_field(&self, field: &'static str) -> TextDialog<Action> {
        let now = self
            .army
            .force
            .extras
            .get(field)
            .cloned()
            .unwrap_or_default();
        let read = move |typed: &str| {
            Ok(Action::Edit(Edit::Field(
                field.to_owned(),
                read_value(typed)?,
            )))
        };
        let plain = files::from_ron(&now).unwrap_or_else(|_| now.replace('\n', " "));
        TextDialog::new(field, plain, read).saying("Leave it empty for none.")
    }
}

/// Plain words are a string, and what opens with a bracket is RON as it stands.
fn read_value(typed: &str) -> Result<Option<String>, String> {
    if typed.starts_with(['(', '[']) {
        let value = files::from_ron::<Box<RawValue>>(typed).map_err(|why| why.to_string())?;
        return Ok(Some(value.get_ron().to_owned()));
    }
    Ok((!typed.is_empty()).then(|| format!("{typed:?}")))
}

impl Screen for Builder {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        self.shop
            .as_ref()
            .map_or_else(|| self.force_keys(), Self::shop_keys)
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        self.remark = None;
        let mut transition = Transition::Stay;
        match action {
            Action::Step(step) => match &mut self.shop {
                Some(shop) => shop.list.step(step, shop.wares.len()),
                None => self.list.step(step, self.army.rows.len()),
            },
            Action::Edit(edit) => self.edit(&edit),
            Action::Browse(aisle) => self.browse(aisle),
            Action::CloseShop => self.shop = None,
            Action::AskUnitName(unit) => transition = Transition::push(self.ask_unit_name(unit)),
            Action::AskWhichPost(unit) => transition = posting::ask_which(&self.army.force, unit),
            Action::AskPost(unit, post) => transition = posting::ask(&self.army.force, unit, post),
            Action::AskWhichField => transition = Transition::push(self.ask_which_field()),
            Action::AskField(field) => transition = Transition::push(self.ask_field(field)),
            Action::Tend(chore) => {
                transition = self.work.tend(chore, Action::Tend, cx);
                self.reprice();
            }
        }
        self.look_up_card();
        transition
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        let is_chosen = match &mut self.shop {
            Some(shop) => shop.list.mouse(&input, shop.wares.len()),
            None => self.list.mouse(&input, self.army.rows.len()),
        };
        self.look_up_card();
        let action = self.keys().into_action(Key::ENTER).filter(|_| is_chosen);
        action.map_or(Transition::Stay, |action| self.act(action, cx))
    }

    fn closing(&mut self, cx: &mut Context) {
        self.work.rescue(cx);
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        match self.shop.as_ref().map(|shop| shop.aisle) {
            Some(Aisle::Units) => "Choose a unit.".into(),
            Some(Aisle::Models(_)) => "Choose a model.".into(),
            Some(Aisle::Options(_)) => "Choose options for all of this line.".into(),
            None => Line::default(),
        }
    }

    fn help(&self, theme: &Theme) -> Vec<Line<'static>> {
        [self.army.faults(theme), self.meanings(theme)].concat()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        self.draw_all(area, canvas);
    }
}
