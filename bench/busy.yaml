name: Run flat out
processors:
  generate:
    type: GenerateFlowFile
    every: 0 sec
    properties: {Batch Size: 1000, Custom Text: "alder birch cedar damson"}
  replace:
    type: ReplaceText
    properties: {Search Value: birch, Replacement Value: elm}
    terminate: [failure]
  tag:
    type: UpdateAttribute
    properties: {tag: "${filename:length()}"}
    terminate: [success]
connections:
  - generate -> replace
  - replace [success] -> tag
layout: {/tag: {id: tag}}
