//! The two things that a save can hold.

use super::Summary;
use super::format::{Content, StoredGame};
use crate::engine::{Divergence, Game, Outcome, Playable, Refused};
use crate::id::Id;
use crate::rules::Campaign;

#[derive(Clone)]
pub enum Saved {
    Game(Game),
    Campaign(Campaign),
}

pub struct Loaded {
    pub saved: Saved,
    /// If today's rules make something else of the open step, it is begun again.
    pub went_back: Option<Divergence>,
}

/// A game, a campaign, or either.
pub trait Savable: Clone + Send + 'static {
    fn summary(&self) -> Summary;

    fn content(&self) -> Content;
}

impl Saved {
    pub fn campaign(&self) -> Option<&Campaign> {
        match self {
            Self::Game(_) => None,
            Self::Campaign(campaign) => Some(campaign),
        }
    }

    /// The game that lasts as long as the save does: for a campaign, the one between its battles.
    pub fn whole(&self) -> &Game {
        self.campaign().map_or(self.game(), Campaign::interludes)
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.campaign()
            .map_or(self.game().outcome(), Campaign::outcome)
    }
}

impl From<Game> for Saved {
    fn from(game: Game) -> Self {
        Self::Game(game)
    }
}

impl From<Campaign> for Saved {
    fn from(campaign: Campaign) -> Self {
        Self::Campaign(campaign)
    }
}

impl Playable for Saved {
    fn game(&self) -> &Game {
        match self {
            Self::Game(game) => game,
            Self::Campaign(campaign) => campaign.game(),
        }
    }

    fn game_mut(&mut self) -> &mut Game {
        match self {
            Self::Game(game) => game,
            Self::Campaign(campaign) => campaign.game_mut(),
        }
    }

    fn move_on(&mut self) -> Result<bool, Refused> {
        match self {
            Self::Game(game) => game.move_on(),
            Self::Campaign(campaign) => campaign.move_on(),
        }
    }
}

impl Savable for Game {
    fn summary(&self) -> Summary {
        Summary::of(self)
    }

    fn content(&self) -> Content {
        Content::Game(self.record().into())
    }
}

impl Savable for Campaign {
    fn summary(&self) -> Summary {
        Summary::of_campaign(self)
    }

    fn content(&self) -> Content {
        let record = self.record();
        Content::Campaign {
            rules: Id::literal(self.rulebook().id),
            interludes: record.interludes.into(),
            battles: record.battles.into_iter().map(StoredGame::from).collect(),
        }
    }
}

impl Savable for Saved {
    fn summary(&self) -> Summary {
        match self {
            Self::Game(game) => game.summary(),
            Self::Campaign(campaign) => campaign.summary(),
        }
    }

    fn content(&self) -> Content {
        match self {
            Self::Game(game) => game.content(),
            Self::Campaign(campaign) => campaign.content(),
        }
    }
}
