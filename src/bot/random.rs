//! Any answer at all, short of giving up.

use crate::dice::Dice;
use crate::engine::{Choice, Draft, Purpose};

/// One time in so many, a complete answer takes further words.
const ODDS_OF_MORE: u32 = 4;

/// Picks evenly at each word.
pub fn answer(draft: &Draft, dice: &mut Dice) -> Option<Draft> {
    if draft.purpose() == Some(Purpose::Roll) {
        return draft.suggestion();
    }
    if draft.is_complete() && dice.below(ODDS_OF_MORE) != 0 {
        return Some(draft.clone());
    }
    let longer = any_cell(draft, dice).or_else(|| any_choice(draft, dice));
    longer.or_else(|| draft.is_complete().then(|| draft.clone()))
}

fn any_cell(draft: &Draft, dice: &mut Dice) -> Option<Draft> {
    let mut cells = draft.spots()?.cells();
    let cell = cells.nth(dice.below(cells.len() as u32) as usize)?;
    answer(&draft.at(cell).ok()?, dice)
}

fn any_choice(draft: &Draft, dice: &mut Dice) -> Option<Draft> {
    let mut choices: Vec<&Choice> = draft.choices().iter().collect();
    dice.shuffle(&mut choices);
    choices.sort_by_key(|choice| choice.purpose == Some(Purpose::Retreat));
    let mut open = choices
        .into_iter()
        .filter_map(|choice| draft.choose(choice).ok());
    let next = open.next()?;
    answer(&next, dice).or_else(|| open.find_map(|next| answer(&next, dice)))
}
