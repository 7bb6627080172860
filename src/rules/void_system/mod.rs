//! What Void and Urban War truly share: the d10 and its tables, the stat line, range bands,
//! weapon lines, wounding and template shapes. Rules that only share a name stay in their books.

mod ground;
mod harm;
mod roll;
mod stats;
mod templates;
mod weapon;

pub use ground::{can_stand, ground_rate};
pub use harm::{Harm, HarmLabels, heavy_armour_save, marksman_dice};
pub use roll::Roll;
pub use stats::Stats;
pub use templates::TemplateShape;
pub use weapon::{Band, Dam, Line, Lines};
