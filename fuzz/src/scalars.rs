//! Quantities and times: a value is equal after a round trip through text.

use kubesmith::{Amount, MicroTime, Quantity};

pub fn check_input(text: &str) {
    let (left, right) = text.split_once(' ').unwrap_or((text, "1"));
    if let (Ok(a), Ok(b)) = (left.parse::<Amount>(), right.parse::<Amount>()) {
        let canonical = Quantity::from(left).canonical().unwrap();
        assert!(canonical.amount() == Ok(a) || has_exponent_overflow(&canonical));
        assert_eq!(a.cmp(&b), b.cmp(&a).reverse());
        if let Some(difference) = a.checked_sub(b) {
            assert_eq!(difference.cmp(&Amount::ZERO), a.cmp(&b));
            let _ = (difference.to_string(), difference.to_i64(), difference.to_millis());
        }
    }
    if let Ok(time) = text.parse::<MicroTime>() {
        assert_eq!(time.to_string().parse(), Ok(time));
    }
}

/// Returns whether the exponent exceeds 32 bits, to which the parser truncates it as the server does.
fn has_exponent_overflow(quantity: &Quantity) -> bool {
    let exponent = quantity.0.split_once('e').and_then(|(_, digits)| digits.parse::<i64>().ok());
    exponent.is_some_and(|exponent| i32::try_from(exponent).is_err())
}
