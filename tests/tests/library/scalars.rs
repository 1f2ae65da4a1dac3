use kubesmith::{Amount, MicroTime, Quantity, QuantityError, Time};
use kubesmith_tests::{get_case_path, read_json};

fn amount(text: &str) -> Amount {
    text.parse().unwrap()
}

#[test]
fn quantities_are_spelt_as_the_server_replied() {
    let limits = |name: &str| read_json(get_case_path(name))["spec"]["limits"][0]["max"].clone();
    let stored = limits("wire/quantity-spellings.server.json");
    for (key, sent) in limits("wire/quantity-spellings.json").as_object().unwrap() {
        let (sent, stored) =
            (Quantity::from(sent.as_str().unwrap()), stored[key].as_str().unwrap());
        // A resource list is also rounded up to thousandths.
        match ["q12", "q13", "q14"].iter().any(|rounded| key.ends_with(rounded)) {
            true => assert_eq!(sent.amount().unwrap().to_millis(), amount(stored).to_millis()),
            false => assert_eq!(sent.canonical().unwrap().0, stored),
        }
    }
}

#[test]
fn amounts_are_exact() {
    assert_eq!(amount("1024Mi"), amount("1073741824"));
    assert!(
        amount("9007199254740993") > amount("9007199254740992")
            && amount("-1e999") < amount("-1n")
            && amount("1e999") > amount("8Ei")
    );
    assert_eq!(amount("0.1").checked_add(amount("200m")).unwrap().to_string(), "300m");
    assert_eq!(amount("1Gi").checked_sub(amount("512Mi")).unwrap().to_string(), "512Mi");
    assert_eq!(
        (amount("1500m").to_i64(), amount("-0.1n").to_millis(), amount("1e19").to_i64()),
        (Some(2), Some(-1), None)
    );
    assert_eq!(
        (amount("1e-2000000000").to_string(), amount("999.9999999999").to_string()),
        ("1e-9".into(), "1k".into())
    );
    assert_eq!(amount("1e2000000000").checked_add(amount("1")), None);
    assert_eq!("1".repeat(38).parse::<Amount>(), Err(QuantityError::TooManyDigits));
    assert_eq!("1K".parse::<Amount>(), Err(QuantityError::Malformed));
}

#[test]
fn times_are_read_as_go_reads_them() {
    let time = |text: &str| text.parse::<Time>().ok().map(|time| time.to_string());
    assert_eq!(time("1969-12-31T23:59:59.9Z").unwrap(), "1969-12-31T23:59:59Z");
    assert_eq!(time("9999-12-31T23:59:59Z").unwrap(), "9999-12-31T23:59:59Z");
    assert_eq!(
        "2024-03-01T10:00:00.1234567-01:00".parse::<MicroTime>().unwrap().to_string(),
        "2024-03-01T11:00:00.123456Z"
    );
    for wrong in [
        "2024-03-01",
        "2024-03-01 10:00:00Z",
        "2024-03-01T10:00:00",
        "2024-03-01t10:00:00z",
        "2023-02-29T10:00:00Z",
        "2024-03-01T10:00:60Z",
        "2024-03-01T10:00:00.Z",
    ] {
        assert_eq!(time(wrong), None, "{wrong}");
    }
}
