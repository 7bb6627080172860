//! A unit's place in a chain of command, in the games that have one.

use super::Action;
use super::army::Army;
use super::edit::Edit;
use crate::force::{Force, ForceUnit, ModelSpec};
use crate::id;
use crate::tui::screen::Transition;
use crate::tui::widgets::{Dialog, TextDialog, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Post {
    /// The name of an officer's own command.
    Leads,
    Command,
    Attach,
}

impl Post {
    const ALL: [Self; 3] = [Self::Leads, Self::Command, Self::Attach];

    fn wording(self) -> &'static str {
        match self {
            Self::Leads => "leads",
            Self::Command => "under",
            Self::Attach => "attached to",
        }
    }

    fn of(self, unit: &ForceUnit) -> Option<&String> {
        match self {
            Self::Leads => unit.leads.as_ref(),
            Self::Command => unit.command.as_ref(),
            Self::Attach => unit.attach.as_ref(),
        }
    }

    /// A command that is renamed keeps its units.
    pub fn set(self, force: &mut Force, unit: usize, name: Option<String>) {
        match self {
            Self::Command => force.units[unit].command = name,
            Self::Attach => force.units[unit].attach = name,
            Self::Leads => {
                let old = std::mem::replace(&mut force.units[unit].leads, name.clone());
                let followers = force
                    .units
                    .iter_mut()
                    .filter(|it| old.is_some() && it.command == old);
                followers.for_each(|follower| follower.command.clone_from(&name));
            }
        }
    }
}

/// Such as `leads A1 Platoon, under A Company`.
pub fn describe(unit: &ForceUnit) -> Option<String> {
    let posts = Post::ALL.into_iter();
    let posts = posts.filter_map(|post| Some(format!("{} {}", post.wording(), post.of(unit)?)));
    posts.reduce(|all, next| format!("{all}, {next}"))
}

/// Every post that a new unit could be given, the likeliest first. The rules say which is best.
pub fn ways_to_add(models: &[ModelSpec], army: &Army) -> Vec<Edit> {
    let unit = |leads: Option<&String>, command: Option<&String>| ForceUnit {
        models: models.to_vec(),
        leads: leads.cloned(),
        command: command.cloned(),
        ..ForceUnit::default()
    };
    if !army.has_chain_of_command() {
        return vec![Edit::AddUnit(unit(None, None))];
    }
    let commands = Vec::from_iter(army.force.units.iter().filter_map(|it| it.leads.as_ref()));
    let mut names = (1..).map(|number| format!("Command {number}"));
    let fresh = names.find(|name| !commands.contains(&name));
    let superiors = commands.iter().rev().copied().map(Some).chain([None]);
    let posts = superiors.flat_map(|command| [unit(fresh.as_ref(), command), unit(None, command)]);
    let in_charge = commands
        .first()
        .map(|_| Edit::AddSuperior(unit(fresh.as_ref(), None)));
    posts.map(Edit::AddUnit).chain(in_charge).collect()
}

pub fn ask_which(force: &Force, unit: usize) -> Transition {
    let add = |dialog: Dialog<Action>, post: Post| {
        let name = post.of(&force.units[unit]).map_or("none", String::as_str);
        dialog.choice(
            format!("{}: {name}", text::capitalised(post.wording())),
            Action::AskPost(unit, post),
        )
    };
    Transition::push(
        Post::ALL
            .into_iter()
            .fold(Dialog::new("The unit's post"), add),
    )
}

pub fn ask(force: &Force, unit: usize, post: Post) -> Transition {
    let edit = move |name| Action::Edit(Edit::Post(unit, post, name));
    let others = force
        .units
        .iter()
        .enumerate()
        .filter(|&(index, _)| index != unit);
    let names: Vec<_> = match post {
        Post::Command => others.filter_map(|(_, it)| it.leads.clone()).collect(),
        Post::Attach => others.filter_map(|(_, it)| it.name.clone()).collect(),
        Post::Leads => {
            let now = force.units[unit].leads.clone().unwrap_or_default();
            let read = move |name: &str| {
                Ok(edit(
                    (!name.is_empty()).then(|| id::printable(name).into_owned()),
                ))
            };
            let dialog = TextDialog::new("Leads", now, read);
            return Transition::push(
                dialog.saying("The name of an officer's command, such as 1st Platoon."),
            );
        }
    };
    let dialog = Dialog::new(text::capitalised(post.wording())).choice("None", edit(None));
    let add = |dialog: Dialog<Action>, name: String| dialog.choice(name.clone(), edit(Some(name)));
    Transition::push(names.into_iter().fold(dialog, add))
}
