//! Where a game server is. Neither address is ever printed, since each holds a password.

use std::{str::FromStr, time::Duration};

use probe::outbound::SecretUrl;
use sqlx::{ConnectOptions, mysql::MySqlConnectOptions};
use url::Url;

const USUAL_DATABASE: &str = "acore_characters";
const USUAL_SOAP_PORT: u16 = 7878;

pub struct Options {
    pub database: DatabaseUrl,
    pub auth_database: String,
    pub playerbots_database: String,
    /// An account with this name and a number is a bot's.
    pub bot_prefix: String,
    pub save_interval: Duration,
    pub poll_every: Duration,
    pub console: Option<ConsoleUrl>,
}

impl Options {
    /// With the game's own defaults. The other databases are taken to be named like this one.
    pub fn new(database: DatabaseUrl) -> Self {
        let stem = database.name().strip_suffix("_characters").unwrap_or("acore").to_owned();
        Self {
            database,
            auth_database: format!("{stem}_auth"),
            playerbots_database: format!("{stem}_playerbots"),
            bot_prefix: "rndbot".to_owned(),
            save_interval: Duration::from_secs(15 * 60),
            poll_every: Duration::from_secs(10),
            console: None,
        }
    }
}

pub struct DatabaseUrl(pub(crate) MySqlConnectOptions);

impl FromStr for DatabaseUrl {
    type Err = &'static str;

    /// It also takes the `HOST;PORT;USER;PASSWORD;DATABASE` of worldserver.conf.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "Write it as mysql://USER:PASSWORD@HOST:3306/acore_characters. In a password, write # as %23, / as %2F and ? as %3F.";
        let value = text
            .trim()
            .strip_prefix("CharacterDatabaseInfo")
            .and_then(|it| it.trim().strip_prefix('='));
        let text = value.unwrap_or(text).trim().trim_matches('"');
        let options = match text.split(';').collect::<Vec<_>>()[..] {
            [host, port, user, password, name] if !host.contains('/') => {
                let options =
                    MySqlConnectOptions::new().username(user).password(password).database(name);
                match host {
                    "." => options.socket(port),
                    _ => options.host(host).port(port.parse().map_err(|_| FORM)?),
                }
            }
            _ => {
                let is_mysql =
                    |url: &Url| matches!(url.scheme(), "mysql" | "mariadb") && url.has_host();
                let url = Url::parse(text).ok().filter(is_mysql);
                let url = url.filter(|url| url.fragment().is_none() && !url.path().contains('@'));
                MySqlConnectOptions::from_url(&url.ok_or(FORM)?).map_err(|_| FORM)?
            }
        };
        let name =
            options.get_database().filter(|it| !it.is_empty()).unwrap_or(USUAL_DATABASE).to_owned();
        // Statements hold what people whispered.
        Ok(Self(options.database(&name).disable_statement_logging()))
    }
}

impl DatabaseUrl {
    pub(crate) fn name(&self) -> &str {
        self.0.get_database().unwrap_or(USUAL_DATABASE)
    }

    pub(crate) fn user(&self) -> &str {
        self.0.get_username()
    }

    pub(crate) fn site(&self) -> String {
        match self.0.get_socket() {
            Some(socket) => socket.display().to_string(),
            None => format!("{}:{}", self.0.get_host(), self.0.get_port()),
        }
    }
}

pub struct ConsoleUrl(pub(crate) SecretUrl);

impl FromStr for ConsoleUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str =
            "Write it as http://ACCOUNT:PASSWORD@HOST:7878, with a game account of GM level 3.";
        let url = Url::parse(text.trim()).ok().filter(|url| url.password().is_some());
        let mut url = url.ok_or(FORM)?;
        // Parsing drops a port of 80, so it is looked for in the text, after the password.
        let names_port_80 = text.rsplit('@').next().is_some_and(|site| site.contains(":80"));
        if url.scheme() == "http" && url.port().is_none() && !names_port_80 {
            url.set_port(Some(USUAL_SOAP_PORT)).map_err(|()| FORM)?;
        }
        url.as_str().parse().map(Self).map_err(|_| FORM)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_people_write_it() {
        for (typed, expected) in [
            (
                "mysql://ember:p%23w@db.example:3307/wow_characters",
                "ember db.example:3307 wow_characters wow_auth",
            ),
            (
                " MariaDB://ember:pw@127.0.0.1\r\n",
                "ember 127.0.0.1:3306 acore_characters acore_auth",
            ),
            ("\"127.0.0.1;3306;acore;a#b;chars\"", "acore 127.0.0.1:3306 chars acore_auth"),
            (
                "CharacterDatabaseInfo = \".;/run/db.sock;acore;pw;chars\"",
                "acore /run/db.sock chars acore_auth",
            ),
        ] {
            let Options { database, auth_database, .. } = Options::new(typed.parse().unwrap());
            let read = format!(
                "{} {} {} {auth_database}",
                database.user(),
                database.site(),
                database.name()
            );
            assert_eq!(read, expected);
        }
    }

    #[test]
    fn an_address_whose_password_would_be_taken_for_something_else_is_refused() {
        for bad in [
            "postgres://a:b@host/c",
            "mysql://a:12#34@host/c",
            "mysql://a:12/34@host/c",
            "host",
            "h;p;u;pw;d",
        ] {
            assert!(bad.parse::<DatabaseUrl>().is_err(), "{bad}");
        }
        assert!("http://127.0.0.1:7878".parse::<ConsoleUrl>().is_err());
    }

    #[test]
    fn a_console_is_on_the_usual_port_unless_another_is_named() {
        for (typed, site) in [
            ("http://gm:pw@127.0.0.1", "127.0.0.1:7878"),
            ("http://gm:80s-music@127.0.0.1", "127.0.0.1:7878"),
            ("http://gm:pw@127.0.0.1:80", "127.0.0.1"),
            ("http://gm:pw@127.0.0.1:8080", "127.0.0.1:8080"),
        ] {
            assert_eq!(typed.parse::<ConsoleUrl>().unwrap().0.site(), site);
        }
    }
}
