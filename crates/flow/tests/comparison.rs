//! Comparing flows by meaning.

use crate::support::*;

#[test]
fn order_ids_layout_and_stated_defaults_do_not_count() {
    let one = "{processors: {a: {type: GetFile}, b: {type: PutFile}}, connections: [a -> b, b -> b], labels: [x, y]}";
    let other = "
        processors:
          second: {name: b, type: PutFile, state: running}
          first: {name: a, type: GetFile, properties: {Batch Size: 10}}
        connections: [second -> second, first -> second]
        labels: [y, x]
        layout: {/first: {at: [9, 9]}}";
    assert_eq!(differences(&flow(one), &flow(other)), [""; 0]);
}

#[test]
fn each_change_is_listed_and_no_secret_is_shown() {
    let before = "
        processors:
          a: {type: GetFile}
          b: {type: InvokeHTTP, properties: {Request Password: hunter2}}
        connections: [a -> b, b -> b]";
    let after = "
        processors:
          a: {type: GetFile, every: 1 min, properties: {Batch Size: 5}}
          b: {type: InvokeHTTP, properties: {Request Password: hunter3}}
          c: {type: PutFile}
        connections:
          - a -> b: {max-count: 1}";
    let expected = [
        "+ connections > a -> b > max-count: 1",
        "- connections > b -> b: {}",
        "+ processors > a > every: 1 min",
        "+ processors > a > properties > Batch Size: 5",
        "~ processors > b > properties > Request Password: (secret 1) becomes (secret 2)",
        "+ processors > c: {type: PutFile}",
    ];
    assert_eq!(differences(&flow(before), &flow(after)), expected);
}

#[test]
fn the_order_of_prioritizers_counts() {
    let with = |list| flow(format!("funnels: [a]\nconnections:\n- a -> a: {{prioritizers: [{list}]}}"));
    assert_eq!(differences(&with("oldest, priority"), &with("priority, oldest")).len(), 1);
}
