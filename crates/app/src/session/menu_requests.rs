//! What the menus ask of a session, beyond its settings and its media.

use alloc::string::String;

use client::Profile;
use config::Address;
use net::Micros;
use server::Beginning;

use super::{Door, Services, Session};
use crate::trip::Trip;

impl Session {
    /// Whether the world shown is the player's own, with nobody else in it or on the way.
    pub(crate) fn is_private(&self) -> bool {
        self.is_at_home() && self.door == Door::Closed && self.trip.is_none()
    }

    /// Whether leaving the player's own world would lose something that has been built or won in it.
    pub(crate) fn has_unsaved_work(&self) -> bool {
        let is_built_on = |world: &client::Replica| {
            world.scene().things().any(|(_, thing)| thing.look.keeper != sim::Keeper::Nobody)
        };
        let is_kept = self.saving.is_up_to_date() && self.door == Door::Closed;
        let is_put_by = self.interlude.as_ref().is_some_and(|it| it.has_unsaved_work);
        let has_unsaved_things = !is_kept && self.world().is_some_and(is_built_on);
        is_put_by || !self.is_away() && (has_unsaved_things || self.saving.has_unsaved_win())
    }

    /// Stops time or lets it go on. It stops only in a private world.
    pub(crate) fn pause(&self, is_paused: bool, services: &mut Services) {
        let is_paused = is_paused && self.is_private();
        services.host.visit(&mut |server| server.pause(is_paused));
    }

    /// With a password for that server only, in the place of the one in the settings.
    pub(crate) fn join_with(
        &mut self,
        now: Micros,
        address: Address,
        (to_watch, password): (bool, Option<String>),
        services: &mut Services,
    ) {
        self.is_password_wrong = false;
        self.join(now, address.clone(), to_watch, services);
        if let Some(password) = password {
            self.trip = Some(Trip::new(address, Profile { password, ..self.visitor(to_watch) }));
        }
    }

    /// Moves the player's own world to a new server, which has the names and the password that the
    /// settings now give. Guests are sent away, and the door is closed.
    pub(crate) fn restart_home(&mut self, now: Micros, services: &mut Services) {
        let mut save = None;
        services.host.visit(&mut |server| save = Some(server.save()));
        let Some(save) = save.filter(|_| self.is_at_home()) else { return };
        match Beginning::saved(&services.supplier.stock().pack, &save, services.machine) {
            Ok(beginning) => {
                self.stop_home(now, services);
                self.start_home(now, Some(beginning), services);
            }
            Err(error) => {
                services.notices.problem(format_args!("Cannot restart your game: {error}."));
            }
        }
    }
}
