//! What the traits do. Each file holds the points in the rules at which some of them act.
//!
//! | file | acts |
//! |---|---|
//! | `pregame` | before the first Table Turn |
//! | `waking` | as an activation begins or ends, and as free actions in it |
//! | `moves` | on engaging, disengaging and standing up |
//! | `tuning` | on a weapon's profile and an attack's numbers |
//! | `attacks` | before and after an attack |
//! | `replies` | in answer to an attack |
//! | `wounds` | on damage, injury and removal |
//! | `nerve` | on rerolls, GRIT and morale |
//!
//! A trait that only changes a figure, such as a number of hands, is where that figure is reckoned.

mod attacks;
mod moves;
mod nerve;
mod pregame;
mod replies;
mod tuning;
mod waking;
mod wounds;

pub use attacks::{after_attack, dares_to_attack, on_targeted};
pub use moves::{
    barge_through, bring_along, bulldoze, dares_to_engage, on_engaging, on_failing_to_disengage,
    on_standing, pursue, throw_sand,
};
pub use nerve::{
    adapts, buy_reroll, force_reroll, ignores_morale, on_failed_grit, passes_grit_unrolled,
};
pub use pregame::{after_deployment, before_deployment, on_arrival};
pub use replies::{counter, flicker};
pub use tuning::{is_cumbersome, reshape, tune};
pub use waking::{
    acts_on_waking, at_bottom_of_turn, free_actions, has_free_action, joins_any_group,
    on_finishing, on_waking,
};
pub use wounds::{
    cheats_death, evade, healing_rate, on_breaking_armor, on_casualty, on_losing_cover, on_wounded,
    slip_away,
};
