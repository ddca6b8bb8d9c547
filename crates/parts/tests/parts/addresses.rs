use emberwake_parts::Address;

#[test]
fn an_address_is_read_however_it_was_copied() {
    for (typed, index, version) in [
        ("realm.example/cellar", "https://realm.example", None),
        (
            " emberwake part add Realm.Example/Cellar@1.2.0-beta\r\n",
            "https://realm.example",
            Some("1.2.0-beta"),
        ),
        ("https://example.org/realm/parts/cellar/", "https://example.org/realm", None),
        ("127.0.0.1:8790/cellar", "http://127.0.0.1:8790", None),
        ("[::1]:443/cellar", "http://[::1]:443", None),
        ("https://localhost:8443/cellar", "https://localhost:8443", None),
        ("localhost.example/cellar", "https://localhost.example", None),
    ] {
        let address: Address = typed.parse().unwrap();
        assert_eq!(address.index_url(), format!("{index}/.well-known/homie-parts.json"));
        assert_eq!((&*address.id, address.version.as_deref()), ("cellar", version));
        assert_eq!(
            address.to_string().parse::<Address>().unwrap().index_url(),
            address.index_url()
        );
    }
}

#[test]
fn a_bad_address_is_refused_with_its_cause() {
    for (typed, cause) in [
        ("http://realm.example/cellar", "over https"),
        ("ftp://127.0.0.1/cellar", "over https"),
        ("cellar", "HOST/ID"),
        ("user:key@realm.example/cellar", "HOST/ID"),
        ("realm.example/-cellar", "cannot be a part's id"),
        ("realm.example/core", "built in"),
        ("realm.example/cellar@1.2", "is not a version"),
    ] {
        let refusal = typed.parse::<Address>().unwrap_err();
        assert!(refusal.message.contains(cause), "{typed}: {refusal}");
    }
}
