//! The terms of groups and runs.

terms::ids! {
    "server";
    InvitationId(u32);
    ReportId(u32);
}

terms::keywords! {
    "server";

    /// Who may make an account.
    #[derive(Default)]
    pub enum Registration {
        #[default]
        Invitation = "invitation", "By invitation";
        Open = "open", "Open to anyone";
        Closed = "closed", "Closed";
    }

    #[derive(Default)]
    pub enum RoomPolicy {
        /// Those who are invited, and companions.
        #[default]
        Mixed = "mixed", "Mixed";
        /// Any player may also take a companion's place.
        Open = "open", "Open";
        /// No companion plays, even for someone who has dropped.
        HumansOnly = "humans_only", "Humans only";
        /// As mixed, at normal difficulty, with companions at their best.
        Beginner = "beginner", "Beginner";
    }

    pub enum RunState {
        Live = "live", "Under way";
        Won = "won", "Won";
        Lost = "lost", "Lost";
        Abandoned = "abandoned", "Abandoned";
    }
}
