//! What a model has done in a sortie that a campaign rewards.

use serde::{Deserialize, Serialize};

use crate::engine::ModelId;
use crate::rules::sarcophagus::lists::Feat;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub felled: Vec<ModelId>,
    pub injured: Vec<ModelId>,
    pub shocks_ended: i32,
    pub has_met_an_objective: bool,
    pub was_stabilized: bool,
    pub is_left_behind: bool,
    /// The enemies that could not see it as its activation began.
    pub unseen_by: Vec<ModelId>,
    /// Once for each step toward an accolade.
    pub feats: Vec<Feat>,
}

impl Record {
    pub fn add(&mut self, feat: Feat) {
        self.feats.push(feat);
    }

    /// For a feat that must be done so many times running.
    pub fn keep_up(&mut self, feat: Feat, goes_on: bool) {
        match goes_on {
            _ if feat.is_achieved_by(&self.feats) => {}
            true => self.add(feat),
            false => self.feats.retain(|&own| own != feat),
        }
    }
}
