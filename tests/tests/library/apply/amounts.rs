//! Arithmetic on `Amount`.

use kubesmith::Amount;

fn parse(quantity: &str) -> Amount {
    quantity.parse().unwrap()
}

#[test]
fn amount_sums_and_multiplies_exactly() {
    let amounts = ["512Mi", "1.5Gi", "0"].map(parse);
    assert_eq!(amounts.iter().sum::<Amount>().to_string(), "2Gi");
    assert_eq!(amounts[..0].iter().copied().sum::<Amount>(), Amount::ZERO);
    assert_eq!((parse("250m") * 6).to_string(), "1500m");
    assert_eq!((parse("1Gi") * -2i64).to_string(), "-2Gi");
    assert_eq!((parse("1") - parse("100m")).to_string(), "900m");
    assert_eq!(parse("1n").checked_mul(i64::MAX).unwrap().to_string(), "9223372036854775807n");
}

#[test]
fn amount_rounds_beyond_37_digits() {
    let (large, nines) = (parse("1e40"), parse(&"9".repeat(37)));
    assert_eq!(large.checked_add(parse("1n")), None);
    assert_eq!(large + parse("1n"), large + parse("1e5"));
    assert_eq!(nines.checked_mul(3), None);
    assert_eq!(nines * 3, parse("3e37"));
    assert_eq!(nines + nines, parse("2e37"));
    assert!(nines * i64::MIN < -nines);
    assert!(parse("1e2000000000") + parse("1n") > parse("1e2000000000"));
}
