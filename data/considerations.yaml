format: 1

is_alert: {flag: is_alert}
is_unaware: {flag: is_alert, if_true: 0, if_false: 1}
beside_own_kind: {flag: beside_own_kind}
in_attack_range: {type: attack_range}
