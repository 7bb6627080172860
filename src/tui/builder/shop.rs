//! What could be added to a force, each with its price and the rules that it would break.

use ratatui::text::{Line, Span};

use super::army::{Army, Place};
use super::edit::Edit;
use super::posting;
use crate::force::{ModelSpec, Points};
use crate::tui::preview;
use crate::tui::theme::Theme;
use crate::tui::widgets::{List, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aisle {
    Units,
    /// For the unit with this index.
    Models(usize),
    Options(Place),
}

pub struct Shop {
    pub aisle: Aisle,
    pub wares: Vec<Ware>,
    pub list: List,
}

pub struct Ware {
    label: String,
    pub edit: Edit,
    /// The model whose card shows what it is.
    pub sample: ModelSpec,
    /// What the force would cost more.
    price: Points,
    /// The rules that the force keeps now, and would then break.
    pub faults: Vec<String>,
    faults_in_all: usize,
}

impl Shop {
    pub fn new(aisle: Aisle, army: &Army) -> Self {
        Self {
            aisle,
            wares: wares(aisle, army),
            list: List::default(),
        }
    }

    pub fn restock(&mut self, army: &Army) {
        self.wares = wares(self.aisle, army);
    }

    pub fn chosen(&self) -> Option<&Ware> {
        self.wares.get(self.list.selected)
    }

    pub fn title(&self) -> &'static str {
        match self.aisle {
            Aisle::Units => "Add a unit",
            Aisle::Models(_) => "Add a model",
            Aisle::Options(_) => "Options",
        }
    }
}

impl Ware {
    fn new(label: String, edit: Edit, sample: ModelSpec, army: &Army) -> Self {
        let mut bill = army.rulebook.check_force(&edit.applied_to(&army.force).0);
        let faults_in_all = bill.problems.len();
        // A rule that is broken already may only be worded differently, as by another count.
        let is_worse = faults_in_all > army.bill.problems.len();
        bill.problems
            .retain(|problem| is_worse && !army.bill.problems.contains(problem));
        let price = bill.points() - army.bill.points();
        Self {
            label,
            edit,
            sample,
            price,
            faults: bill.problems,
            faults_in_all,
        }
    }

    pub fn line(&self, width: u16, theme: &Theme) -> Line<'static> {
        let price = Span::styled(format!("{:+}", self.price.0), theme.dim);
        if self.faults.is_empty() {
            return text::spread(self.label.clone(), price, width);
        }
        let label = Span::styled(self.label.clone(), theme.dim);
        text::spread(label, vec![Span::styled("✗ ", theme.bad), price], width)
    }
}

fn wares(aisle: Aisle, army: &Army) -> Vec<Ware> {
    match aisle {
        Aisle::Units => units(army),
        Aisle::Models(unit) => models(unit, army),
        Aisle::Options(place) => options(place, army).unwrap_or_default(),
    }
}

fn units(army: &Army) -> Vec<Ware> {
    let ware = |models: &Vec<ModelSpec>| {
        let sample = models.iter().rev().max_by_key(|spec| spec.count)?.clone();
        let label = Vec::from_iter(models.iter().map(|spec| army.label(spec))).join(", ");
        let ways = posting::ways_to_add(models, army).into_iter();
        let wares = ways.map(|edit| Ware::new(label.clone(), edit, sample.clone(), army));
        wares.min_by_key(|ware| ware.faults_in_all)
    };
    army.faction()
        .iter()
        .flat_map(|it| &it.units)
        .filter_map(ware)
        .collect()
}

/// Those that may join the unit come first.
fn models(unit: usize, army: &Army) -> Vec<Ware> {
    let listed = army.faction().into_iter().flat_map(|it| &it.models);
    let mut wares = Vec::from_iter(listed.map(|model| {
        let (edit, sample) = (
            Edit::AddModel(unit, model.id.clone()),
            ModelSpec::one(model.id.clone()),
        );
        Ware::new(model.name.clone(), edit, sample, army)
    }));
    wares.sort_by_key(|ware| !ware.faults.is_empty());
    wares
}

/// With any that the models have and should not, so that those can be taken off.
fn options(place: Place, army: &Army) -> Option<Vec<Ware>> {
    let spec = army.spec(place)?;
    let listed = army.listing(spec).into_iter().flat_map(|it| &it.options);
    let mut options = Vec::from_iter(listed.map(|(option, _)| option));
    options.extend(Vec::from_iter(
        spec.options.iter().filter(|it| !options.contains(it)),
    ));
    let wares = options.into_iter().map(|option| {
        let (mut sample, is_taken) = (spec.clone(), spec.options.contains(option));
        sample.options.extend((!is_taken).then(|| option.clone()));
        let label = format!(
            "[{}] {}",
            if is_taken { 'x' } else { ' ' },
            preview::titled(option)
        );
        Ware::new(label, Edit::Toggle(place, option.clone()), sample, army)
    });
    Some(wares.collect())
}
