//! A table's narration: within the budget, one call at a time, and with no retry.

use minds::{Answer, Request};
use terms::Tier;

use super::Minds;
use crate::StoreError;

impl Minds {
    pub fn can_narrate(&self) -> bool {
        self.settings().route(Tier::Resident).is_some()
    }

    /// `None` if the model is off, failing, or out of budget.
    pub async fn narrate(&self, lines: &[String]) -> Result<Option<String>, StoreError> {
        let _alone = self.narrating.lock().await;
        let settings = self.settings();
        let provider = Some(&*self.state.lock())
            .filter(|it| it.gate.closed_until(self.clock.now()).is_none())
            .and_then(|it| it.provider.clone());
        let Some((provider, route)) = provider.zip(settings.route(Tier::Resident)) else {
            return Ok(None);
        };
        Ok(match self.call(&settings, &Request::narration(&route, lines), provider).await? {
            Ok(Answer::Speech(text)) => Some(text),
            _ => None,
        })
    }
}
