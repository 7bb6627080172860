//! The journal as it reaches one viewer: the table, played scene by scene, and the log.

use std::sync::Arc;

use crate::engine::{Entry, EntryKind, Game, Log, Moment, Viewer};
use crate::tui::board::Playback;

pub struct Feed {
    pub playback: Playback,
    pub log: Log,
    /// The last moment that was taken in, and its number.
    latest: Option<(usize, Arc<Moment>)>,
}

impl Feed {
    /// With nothing left to play.
    pub fn new(game: &Game, viewer: Viewer) -> Self {
        Self {
            playback: Playback::new(game.view(viewer).clone()),
            log: Log::of(game.setup(), viewer, game.journal()),
            latest: latest(game),
        }
    }

    /// As [`new`](Self::new), with the traces of the last thing that happened on the table.
    pub fn recapping(game: &Game, viewer: Viewer) -> Self {
        let mut feed = Self::new(game, viewer);
        let journal = game.journal();
        if let Some(moment) = feed.last_action().map(|it| it.moment).filter(|&it| it > 0) {
            feed.playback = Playback::new(journal.view_after(moment - 1, game.setup(), viewer));
            let moments = &journal.moments()[moment..];
            feed.playback
                .push(moments.iter().flat_map(|moment| &moment.events));
            feed.playback.skip();
        }
        feed
    }

    pub fn last_action(&self) -> Option<&Entry> {
        let mut entries = self.log.entries().iter();
        entries.rfind(|entry| entry.turn > 0 && matches!(entry.kind, EntryKind::Action(_)))
    }

    pub fn viewer(&self) -> Viewer {
        self.playback.view().viewer()
    }

    /// Queues what is new. After an undo it jumps to how things stand.
    pub fn follow(&mut self, game: &Game, viewer: Viewer) {
        let (journal, moments) = (game.journal(), game.journal().moments());
        let stands = |(index, moment): &(usize, Arc<Moment>)| {
            moments
                .get(*index)
                .is_some_and(|now| Arc::ptr_eq(now, moment))
        };
        let Some((index, _)) = self.latest.take().filter(stands) else {
            *self = Self::new(game, viewer);
            return;
        };
        if viewer != self.viewer() {
            self.playback = Playback::new(journal.view_after(index, game.setup(), viewer));
            self.log = Log::new(game.setup(), viewer);
        }
        self.playback.push(
            moments[index + 1..]
                .iter()
                .flat_map(|moment| &moment.events),
        );
        self.log.catch_up(journal);
        self.latest = latest(game);
    }
}

fn latest(game: &Game) -> Option<(usize, Arc<Moment>)> {
    let journal = game.journal();
    Some((journal.commands(), Arc::clone(journal.moments().last()?)))
}
