# Makes up an order each second, and sorts the large ones from the rest. It needs no folder and no server:
#
#   millrace run examples/sort-orders.yaml --for 10s
name: Sort orders
parameters:
  large: 700
processors:
  make:
    type: GenerateFlowFile
    name: Make up an order
    every: 1 sec
    properties:
      Custom Text: '{"order": "${UUID()}", "amount": ${random():mod(1000)}}'
      Mime Type: application/json
  read:
    type: EvaluateJsonPath
    name: Read the amount
    properties: {Destination: flowfile-attribute, amount: $.amount}
    terminate: [unmatched]
  sort:
    type: RouteOnAttribute
    name: Find large orders
    properties:
      large: ${amount:ge(#{large})}
funnels: [large, usual, unreadable]
connections:
  - make -> read
  - read [matched] -> sort
  - read [failure] -> unreadable
  - sort [large] -> large: {expiration: 5 min}
  - sort [unmatched] -> usual: {expiration: 5 min}
labels:
  - |-
    Press Start, at the top right, to run the flow.

    Double-click a box to change it while it runs, or a number on a line to see the orders that wait there.

layout:
  /make: {at: [0, 0]}
  /read: {at: [528, 0]}
  /sort: {at: [528, 232]}
  /unreadable: {at: [1096, 40]}
  /large: {at: [1096, 272]}
  /usual: {at: [680, 464]}
  /[label] 1: {at: [0, 240], width: 352, height: 112, style: {font-size: 16px}}
