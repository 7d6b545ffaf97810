nifi: "2.3.0"
cases:
- name: patterns in filters
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Return Type: json
    Path Not Found Behavior: skip
    Null Value Representation: "the string 'null'"
    "$.r[?(@.n =~ /(ash|oak)/)].n": "$.r[?(@.n =~ /(ash|oak)/)].n"
    "$.r[?(@.n =~ /a\\/b|[e]lm/i)].n": "$.r[?(@.n =~ /a\\/b|[e]lm/i)].n"
    "$.r[?(/.*k/ =~ @.n)].n": "$.r[?(/.*k/ =~ @.n)].n"
    "$.r[?(@.t =~ /x/)].n": "$.r[?(@.t =~ /x/)].n"
    "$.r[?(@.gone =~ /.*/)].n": "$.r[?(@.gone =~ /.*/)].n"
    "$.r[?(@.ok =~ /true/)].n": "$.r[?(@.ok =~ /true/)].n"
    "$.r[?(@.q =~ /5.0/)].n": "$.r[?(@.q =~ /5.0/)].n"
    "$.r[?(@.n =~ 'ash')].n": "$.r[?(@.n =~ 'ash')].n"
  input:
  - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
  expect:
    routes:
      matched:
      - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
        attributes:
          "$.r[?(/.*k/ =~ @.n)].n": "[\"oak\"]"
          "$.r[?(@.gone =~ /.*/)].n": "[\"ash\",\"Elm\",\"oak\",\"fir\"]"
          "$.r[?(@.n =~ 'ash')].n": "[]"
          "$.r[?(@.n =~ /(ash|oak)/)].n": "[\"ash\",\"oak\"]"
          "$.r[?(@.n =~ /a\\/b|[e]lm/i)].n": "[\"Elm\"]"
          "$.r[?(@.ok =~ /true/)].n": "[\"ash\"]"
          "$.r[?(@.q =~ /5.0/)].n": "[\"Elm\"]"
          "$.r[?(@.t =~ /x/)].n": "[\"ash\"]"
- name: membership in filters
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Return Type: json
    Path Not Found Behavior: skip
    Null Value Representation: "the string 'null'"
    "$.r[?(@.u[*].v contains 2)].n": "$.r[?(@.u[*].v contains 2)].n"
    "$.r[?(2 in @.u[*].v)].n": "$.r[?(2 in @.u[*].v)].n"
    "$.r[?(@.n in [ash,oak])].n": "$.r[?(@.n in [ash,oak])].n"
    "$.r[?(@.n IN [\"ash\"])].n": "$.r[?(@.n IN [\"ash\"])].n"
    "$.r[?(@.n in 'ash')].n": "$.r[?(@.n in 'ash')].n"
    "$.r[?(@.n nin 'ash')].n": "$.r[?(@.n nin 'ash')].n"
    "$.r[?('x' nin @.t)].n": "$.r[?('x' nin @.t)].n"
    "$.r[?(!('x' in @.t))].n": "$.r[?(!('x' in @.t))].n"
    "$.r[?('x' in @.t || @.n=='fir')].n": "$.r[?('x' in @.t || @.n=='fir')].n"
    "$.r[?(@.q in ['2','9'])].n": "$.r[?(@.q in ['2','9'])].n"
    "$.r[?(@.q in [9])].n": "$.r[?(@.q in [9])].n"
    "$.r[?(@.ok in [null,true])].n": "$.r[?(@.ok in [null,true])].n"
    "$.r[?(@.n in $.w)].n": "$.r[?(@.n in $.w)].n"
    "$.r[?(@.n in ['a]','ash'])].n": "$.r[?(@.n in ['a]','ash'])].n"
    "$.r[?(@.t contains 'z' || @.n contains 'i')].n": "$.r[?(@.t contains 'z' || @.n contains 'i')].n"
  input:
  - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
  expect:
    routes:
      matched:
      - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
        attributes:
          "$.r[?(!('x' in @.t))].n": "[\"Elm\",\"oak\"]"
          "$.r[?('x' in @.t || @.n=='fir')].n": "[\"ash\"]"
          "$.r[?('x' nin @.t)].n": "[\"Elm\",\"oak\"]"
          "$.r[?(2 in @.u[*].v)].n": "[\"Elm\"]"
          "$.r[?(@.n IN [\"ash\"])].n": "[\"ash\"]"
          "$.r[?(@.n in $.w)].n": "[]"
          "$.r[?(@.n in 'ash')].n": "[]"
          "$.r[?(@.n in ['a]','ash'])].n": "[\"ash\"]"
          "$.r[?(@.n in [ash,oak])].n": "[\"ash\",\"oak\"]"
          "$.r[?(@.n nin 'ash')].n": "[]"
          "$.r[?(@.ok in [null,true])].n": "[\"ash\",\"oak\"]"
          "$.r[?(@.q in ['2','9'])].n": "[\"ash\",\"oak\"]"
          "$.r[?(@.q in [9])].n": "[\"oak\"]"
          "$.r[?(@.t contains 'z' || @.n contains 'i')].n": "[\"fir\"]"
          "$.r[?(@.u[*].v contains 2)].n": "[\"Elm\"]"
- name: deep scans
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Return Type: json
    Path Not Found Behavior: skip
    Null Value Representation: "the string 'null'"
    "$.a..[0]": "$.a..[0]"
    "$.s..x": "$.s..x"
    "$..['id','b']": "$..['id','b']"
    "$..['a','c'].id": "$..['a','c'].id"
    "$..[0]": "$..[0]"
    "$..[0,1]": "$..[0,1]"
    "$..[-1:]": "$..[-1:]"
    "$..[0].id": "$..[0].id"
    "$..[1].c": "$..[1].c"
    "$..[1].c.id": "$..[1].c.id"
    "$..[*]": "$..[*]"
    "$..b..id": "$..b..id"
    "$..r[?(@.q>1)].n": "$..r[?(@.q>1)].n"
    "$..[?(@.id)]": "$..[?(@.id)]"
    "$..[?(@.id)].id": "$..[?(@.id)].id"
    "$..[?(@.id!=3)]": "$..[?(@.id!=3)]"
    "$..[?(@>2)]": "$..[?(@>2)]"
    "$..[?(@.k)]": "$..[?(@.k)]"
    "$.r[?(@..v)].n": "$.r[?(@..v)].n"
  input:
  - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
  expect:
    routes:
      matched:
      - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
        attributes:
          "$..['a','c'].id": "[2,4]"
          "$..['id','b']": "[{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]}]"
          "$..[*]": "[5,\"x y\",null,{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},[[1,2],[3],[]],[-3,-1],[7],[],{},[\"a\",\"b\"],[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}],2,[{\"id\":3},{\"c\":{\"id\":4}}],{\"id\":3},{\"c\":{\"id\":4}},3,{\"id\":4},4,[1,2],[3],[],1,2,3,-3,-1,7,\"a\",\"b\",{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"},\"ash\",2,[\"x\",\"y\"],true,{\"k\":1},\"x\",\"y\",1,\"Elm\",5.0,[],false,[{\"v\":1},{\"v\":2}],{\"v\":1},{\"v\":2},1,2,\"oak\",\"9\",[\"y\"],null,\"y\",\"fir\"]"
          "$..[-1:]": "[{\"c\":{\"id\":4}},[],2,3,-1,7,\"b\",{\"n\":\"fir\"},\"y\",{\"v\":2},\"y\"]"
          "$..[0,1]": "[{\"id\":3},{\"c\":{\"id\":4}},[1,2],[3],1,2,3,-3,-1,7,\"a\",\"b\",{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},\"x\",\"y\",{\"v\":1},{\"v\":2},\"y\"]"
          "$..[0]": "[{\"id\":3},[1,2],1,3,-3,7,\"a\",{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},\"x\",{\"v\":1},\"y\"]"
          "$..[0].id": "[3]"
          "$..[1].c": "[{\"id\":4}]"
          "$..[1].c.id": "[4]"
          "$..[?(@.id!=3)]": "[{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]},{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},{\"c\":{\"id\":4}},{\"c\":{\"id\":4}},{\"id\":4},[1,2],[3],[],1,2,3,-3,-1,7,{},\"a\",\"b\",{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"},{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},\"x\",\"y\",{\"k\":1},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"v\":1},{\"v\":2},{\"v\":1},{\"v\":2},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},\"y\",{\"n\":\"fir\"}]"
          "$..[?(@.id)]": "[{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},{\"id\":3},{\"id\":4}]"
          "$..[?(@.id)].id": "[2,3,4]"
          "$..[?(@.k)]": "[{\"k\":1}]"
          "$..[?(@>2)]": "[]"
          "$..b..id": "[3,4]"
          "$..r[?(@.q>1)].n": "[\"ash\",\"Elm\"]"
          "$.a..[0]": "[{\"id\":3}]"
          "$.r[?(@..v)].n": "[\"ash\",\"Elm\",\"oak\",\"fir\"]"
          "$.s..x": "[]"
- name: functions
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Return Type: json
    Path Not Found Behavior: skip
    Null Value Representation: "the string 'null'"
    "$.r[?(@.length()>4)].n": "$.r[?(@.length()>4)].n"
    "$.r[?(@.n.length()==3)].n": "$.r[?(@.n.length()==3)].n"
    "$.r[?(@.t.length())].n": "$.r[?(@.t.length())].n"
    "$.r[?(@.q==2)].n.length()": "$.r[?(@.q==2)].n.length()"
    "$.r.first()": "$.r.first()"
    "$.r.first().n": "$.r.first().n"
    "$.r.last()": "$.r.last()"
    "$.r.index(1).n": "$.r.index(1).n"
    "$.r.index(-1)": "$.r.index(-1)"
    "$.neg.min()": "$.neg.min()"
    "$.m[0].avg()": "$.m[0].avg()"
    "$.m[0:2].sum()": "$.m[0:2].sum()"
    "$.m[*].length()": "$.m[*].length()"
    "$.sum($.r[*].q)": "$.sum($.r[*].q)"
    "$.max($.min,$.a.id,1)": "$.max($.min,$.a.id,1)"
    "$.max($.min, $.a.id, -1.5)": "$.max($.min, $.a.id, -1.5)"
    "$.sum($.gone)": "$.sum($.gone)"
    "$.sum($.m[0].max(),$.r.length())": "$.sum($.m[0].max(),$.r.length())"
    "$.length($.r[*].t)": "$.length($.r[*].t)"
    "$.length($..t)": "$.length($..t)"
    "$..r.length()": "$..r.length()"
    "$..t.length()": "$..t.length()"
    "$..n.concat()": "$..n.concat()"
    "$.r.length": "$.r.length"
    "$.r.length( )": "$.r.length( )"
    "$.r.length()x": "$.r.length()x"
    "$.a.keys()": "$.a.keys()"
    "$.o.keys()": "$.o.keys()"
    "$.r.keys()": "$.r.keys()"
    "$.r[*].keys()": "$.r[*].keys()"
    "$.w.concat(\"c\",1)": "$.w.concat(\"c\",1)"
    "$.concat($.w)": "$.concat($.w)"
    "$.concat($.a)": "$.concat($.a)"
    "$.concat($.s,\" \",$.z,$.m)": "$.concat($.s,\" \",$.z,$.m)"
    "$.concat($.s,'x',$.min)": "$.concat($.s,'x',$.min)"
    "$.neg.append(1,{\"k\":2})": "$.neg.append(1,{\"k\":2})"
    "$.e.append($.one)": "$.e.append($.one)"
    "$.s.append(1)": "$.s.append(1)"
  input:
  - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
  expect:
    routes:
      matched:
      - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
        attributes:
          "$..n.concat()": ashElmoakfir
          "$..r.length()": "4"
          "$..t.length()": "3"
          "$.a.keys()": "[id, b]"
          "$.concat($.a)": "{id=2, b=[{id=3}, {c={id=4}}]}"
          "$.concat($.s,\" \",$.z,$.m)": "x y [1, 2][3][]"
          "$.concat($.s,'x',$.min)": x y5
          "$.concat($.w)": ab
          "$.e.append($.one)": "[[7]]"
          "$.length($..t)": "3"
          "$.length($.r[*].t)": "3"
          "$.m[*].length()": "[2,1,0]"
          "$.m[0:2].sum()": "[3.0,3.0]"
          "$.m[0].avg()": "1.5"
          "$.max($.min, $.a.id, -1.5)": "5.0"
          "$.max($.min,$.a.id,1)": "5.0"
          "$.neg.append(1,{\"k\":2})": "[-3,-1,1,{\"k\":2}]"
          "$.neg.min()": "-3.0"
          "$.o.keys()": "[]"
          "$.r.first()": "{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}}"
          "$.r.index(-1)": "{\"n\":\"fir\"}"
          "$.r.index(1).n": Elm
          "$.r.keys()": 'null'
          "$.r.last()": "{\"n\":\"fir\"}"
          "$.r.length( )": "4"
          "$.r[*].keys()": "[[\"n\",\"q\",\"t\",\"ok\",\"g\"],[\"n\",\"q\",\"t\",\"ok\",\"u\"],[\"n\",\"q\",\"t\",\"ok\"],[\"n\"]]"
          "$.r[?(@.length()>4)].n": "[\"ash\",\"Elm\"]"
          "$.r[?(@.n.length()==3)].n": "[]"
          "$.r[?(@.q==2)].n.length()": "[null]"
          "$.r[?(@.t.length())].n": "[\"ash\",\"Elm\",\"oak\"]"
          "$.s.append(1)": x y
          "$.sum($.m[0].max(),$.r.length())": "6.0"
          "$.sum($.r[*].q)": "7.0"
          "$.w.concat(\"c\",1)": abc1
- name: comparisons in filters
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Return Type: json
    Path Not Found Behavior: skip
    Null Value Representation: "the string 'null'"
    "$.r[*].n[?(@=='ash')]": "$.r[*].n[?(@=='ash')]"
    "$.r[?(!@.q==2)].n": "$.r[?(!@.q==2)].n"
    "$.r[?(@.ok==null)].n": "$.r[?(@.ok==null)].n"
    "$.r[?(@.ok!=null)].n": "$.r[?(@.ok!=null)].n"
    "$.r[?(@.ok==true)].n": "$.r[?(@.ok==true)].n"
    "$.r[?(@.ok=='true')].n": "$.r[?(@.ok=='true')].n"
    "$.r[?(@.q==2&&@.ok)].n": "$.r[?(@.q==2&&@.ok)].n"
    "$.r[?(@.q==2||@.q==5)].n": "$.r[?(@.q==2||@.q==5)].n"
    "$.r[ ? ( @.q == 2 ) ].n": "$.r[ ? ( @.q == 2 ) ].n"
    "$.r[?(2==@.q)].n": "$.r[?(2==@.q)].n"
    "$.r[?('5.0'==@.q)].n": "$.r[?('5.0'==@.q)].n"
    "$.r[?('5'==@.q)].n": "$.r[?('5'==@.q)].n"
    "$.r[?(@.q=='5')].n": "$.r[?(@.q=='5')].n"
    "$.r[?(@.q==9.0)].n": "$.r[?(@.q==9.0)].n"
    "$.r[?(@.q>-1.5e1)].n": "$.r[?(@.q>-1.5e1)].n"
    "$.r[?(@.q>.5)].n": "$.r[?(@.q>.5)].n"
    "$.r[?(@.q>'1')].n": "$.r[?(@.q>'1')].n"
    "$.r[?(@.gone==@.lost)].n": "$.r[?(@.gone==@.lost)].n"
    "$.r[?(@.gone!=@.lost)].n": "$.r[?(@.gone!=@.lost)].n"
    "$.r[?(1==1)].n": "$.r[?(1==1)].n"
    "$.r[?($.min==5)].n": "$.r[?($.min==5)].n"
    "$.r[?(@.u[?(@.v==9)])].n": "$.r[?(@.u[?(@.v==9)])].n"
    "$.r[?(@.u[?(@.v==2)] empty false)].n": "$.r[?(@.u[?(@.v==2)] empty false)].n"
    "$.r[?(@.g.k==1)].n": "$.r[?(@.g.k==1)].n"
    "$.r[?(@.g=={\"k\":1})].n": "$.r[?(@.g=={\"k\":1})].n"
    "$.r[?(@.g=={'k':1})].n": "$.r[?(@.g=={'k':1})].n"
    "$.r[?(@.g=={k:1})].n": "$.r[?(@.g=={k:1})].n"
    "$.r[?(@.t==[])].n": "$.r[?(@.t==[])].n"
    "$.r[?(@.t===['y'])].n": "$.r[?(@.t===['y'])].n"
    "$.r[?(@.t!=['y'])].n": "$.r[?(@.t!=['y'])].n"
    "$.r[?(@.n=='a)' || @.n=='ash')].n": "$.r[?(@.n=='a)' || @.n=='ash')].n"
    "$.r[?(@.t.size()==1)].n": "$.r[?(@.t.size()==1)].n"
    "$.r[?(@.t.bogus()==1)].n": "$.r[?(@.t.bogus()==1)].n"
    "$.m[?(@[0]==3)]": "$.m[?(@[0]==3)]"
    "$.r[?(@.q==$.a.id)].n": "$.r[?(@.q==$.a.id)].n"
    "$.r[?(@.q<$..id.max())].n": "$.r[?(@.q<$..id.max())].n"
  input:
  - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
  expect:
    routes:
      matched:
      - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
        attributes:
          "$.m[?(@[0]==3)]": "[[3]]"
          "$.r[ ? ( @.q == 2 ) ].n": "[\"ash\"]"
          "$.r[*].n[?(@=='ash')]": "[]"
          "$.r[?(!@.q==2)].n": "[\"ash\"]"
          "$.r[?($.min==5)].n": "[\"ash\",\"Elm\",\"oak\",\"fir\"]"
          "$.r[?('5'==@.q)].n": "[]"
          "$.r[?('5.0'==@.q)].n": "[\"Elm\"]"
          "$.r[?(1==1)].n": "[\"ash\",\"Elm\",\"oak\",\"fir\"]"
          "$.r[?(2==@.q)].n": "[\"ash\"]"
          "$.r[?(@.g.k==1)].n": "[\"ash\"]"
          "$.r[?(@.g=={\"k\":1})].n": "[\"ash\"]"
          "$.r[?(@.g=={'k':1})].n": "[\"ash\"]"
          "$.r[?(@.g=={k:1})].n": "[\"ash\"]"
          "$.r[?(@.gone!=@.lost)].n": "[\"ash\",\"Elm\",\"oak\",\"fir\"]"
          "$.r[?(@.gone==@.lost)].n": "[]"
          "$.r[?(@.n=='a)' || @.n=='ash')].n": "[\"ash\"]"
          "$.r[?(@.ok!=null)].n": "[\"ash\",\"Elm\",\"fir\"]"
          "$.r[?(@.ok=='true')].n": "[]"
          "$.r[?(@.ok==null)].n": "[\"oak\"]"
          "$.r[?(@.ok==true)].n": "[\"ash\"]"
          "$.r[?(@.q<$..id.max())].n": "[\"ash\"]"
          "$.r[?(@.q==$.a.id)].n": "[\"ash\"]"
          "$.r[?(@.q=='5')].n": "[\"Elm\"]"
          "$.r[?(@.q==2&&@.ok)].n": "[\"ash\"]"
          "$.r[?(@.q==2||@.q==5)].n": "[\"ash\",\"Elm\"]"
          "$.r[?(@.q==9.0)].n": "[]"
          "$.r[?(@.q>'1')].n": "[\"oak\"]"
          "$.r[?(@.q>-1.5e1)].n": "[\"ash\",\"Elm\"]"
          "$.r[?(@.q>.5)].n": "[\"ash\",\"Elm\"]"
          "$.r[?(@.t!=['y'])].n": "[\"ash\",\"Elm\",\"fir\"]"
          "$.r[?(@.t.bogus()==1)].n": "[]"
          "$.r[?(@.t.size()==1)].n": "[\"oak\"]"
          "$.r[?(@.t===['y'])].n": "[\"oak\"]"
          "$.r[?(@.t==[])].n": "[\"Elm\"]"
          "$.r[?(@.u[?(@.v==2)] empty false)].n": "[\"Elm\"]"
          "$.r[?(@.u[?(@.v==9)])].n": "[\"Elm\"]"
- name: existence in filters
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Return Type: json
    Path Not Found Behavior: skip
    Null Value Representation: "the string 'null'"
    "$.r[?(@.ok)].n": "$.r[?(@.ok)].n"
    "$.r[?(!@.ok)].n": "$.r[?(!@.ok)].n"
    "$.r[?(! @.ok)].n": "$.r[?(! @.ok)].n"
    "$.r[?(!!@.ok)].n": "$.r[?(!!@.ok)].n"
    "$.r[?(@.q&&@.ok)].n": "$.r[?(@.q&&@.ok)].n"
    "$.r[?(@.q && @.ok)].n": "$.r[?(@.q && @.ok)].n"
    "$.r[?($.min)].n": "$.r[?($.min)].n"
    "$.r[?(@.u[*].x)].n": "$.r[?(@.u[*].x)].n"
    "$.r[?(@.t[0])].n": "$.r[?(@.t[0])].n"
    "$.r[?(@.t[*])].n": "$.r[?(@.t[*])].n"
    "$.r[?(@.ok exists true)].n": "$.r[?(@.ok exists true)].n"
    "$.r[?(@.g exists true)].n": "$.r[?(@.g exists true)].n"
    "$.r[?(@.g size 1)].n": "$.r[?(@.g size 1)].n"
    "$.r[?(@.n empty 1)].n": "$.r[?(@.n empty 1)].n"
    "$.r[?(@.n type 'x')].n": "$.r[?(@.n type 'x')].n"
  input:
  - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
  expect:
    routes:
      matched:
      - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
        attributes:
          "$.r[?(! @.ok)].n": "[\"fir\"]"
          "$.r[?(!!@.ok)].n": "[\"ash\",\"Elm\",\"oak\"]"
          "$.r[?(!@.ok)].n": "[\"fir\"]"
          "$.r[?($.min)].n": "[]"
          "$.r[?(@.g exists true)].n": "[]"
          "$.r[?(@.g size 1)].n": "[]"
          "$.r[?(@.n empty 1)].n": "[]"
          "$.r[?(@.n type 'x')].n": "[]"
          "$.r[?(@.ok exists true)].n": "[\"ash\"]"
          "$.r[?(@.ok)].n": "[\"ash\",\"Elm\",\"oak\"]"
          "$.r[?(@.q && @.ok)].n": "[\"ash\",\"Elm\",\"oak\"]"
          "$.r[?(@.q&&@.ok)].n": "[]"
          "$.r[?(@.t[*])].n": "[\"ash\",\"Elm\",\"oak\"]"
          "$.r[?(@.t[0])].n": "[\"ash\",\"oak\"]"
          "$.r[?(@.u[*].x)].n": "[]"
- name: loose spellings and missing places
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Return Type: json
    Path Not Found Behavior: skip
    Null Value Representation: "the string 'null'"
    "$.m[0]]": "$.m[0]]"
    "$.m[0]x": "$.m[0]x"
    "$.m[0]xy": "$.m[0]xy"
    "$.a[": "$.a["
    "$.a]": "$.a]"
    "$['a']id": "$['a']id"
    "$.*x": "$.*x"
    "$.a.*.id": "$.a.*.id"
    "$.a.b.*.id": "$.a.b.*.id"
    "$.a.b[*]id": "$.a.b[*]id"
    ".id": ".id"
    "[0]": "[0]"
    "['s']": "['s']"
    "$.m[ 0 ][ 1 ]": "$.m[ 0 ][ 1 ]"
    "$.m[0 ,1]": "$.m[0 ,1]"
    "$.m[1::2]": "$.m[1::2]"
    "$.m[ * ]": "$.m[ * ]"
    "$.m[*][*]": "$.m[*][*]"
    "$.m[*][-1]": "$.m[*][-1]"
    "$.m[9][*]": "$.m[9][*]"
    "$.m[9].x": "$.m[9].x"
    "$.m[9].x[*]": "$.m[9].x[*]"
    "$.gone[*]": "$.gone[*]"
    "$.s[*]": "$.s[*]"
    "$.z[*]": "$.z[*]"
    "$.z.*": "$.z.*"
    "$[ 's' , 'min' ]": "$[ 's' , 'min' ]"
    "$['\\u0073']": "$['\\u0073']"
    "$['a','o'].id": "$['a','o'].id"
    "$['a','gone'].id": "$['a','gone'].id"
    "$['s','s']": "$['s','s']"
    "$.r[*]['n','q']": "$.r[*]['n','q']"
  input:
  - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
  expect:
    routes:
      matched:
      - text: "{\"min\":5,\"s\":\"x y\",\"z\":null,\"a\":{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},\"m\":[[1,2],[3],[]],\"neg\":[-3,-1],\"one\":[7],\"e\":[],\"o\":{},\"w\":[\"a\",\"b\"],\"r\":[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]}"
        attributes:
          "$.*x": "[5,\"x y\",null,{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]},[[1,2],[3],[]],[-3,-1],[7],[],{},[\"a\",\"b\"],[{\"n\":\"ash\",\"q\":2,\"t\":[\"x\",\"y\"],\"ok\":true,\"g\":{\"k\":1}},{\"n\":\"Elm\",\"q\":5.0,\"t\":[],\"ok\":false,\"u\":[{\"v\":1},{\"v\":2}]},{\"n\":\"oak\",\"q\":\"9\",\"t\":[\"y\"],\"ok\":null},{\"n\":\"fir\"}]]"
          "$.a.*.id": "[]"
          "$.a.b.*.id": "[3]"
          "$.a.b[*]id": "[3]"
          "$.a[": "{\"id\":2,\"b\":[{\"id\":3},{\"c\":{\"id\":4}}]}"
          "$.m[ * ]": "[[1,2],[3],[]]"
          "$.m[ 0 ][ 1 ]": "2"
          "$.m[*][*]": "[1,2,3]"
          "$.m[*][-1]": "[2,3]"
          "$.m[0 ,1]": "[[1,2],[3]]"
          "$.m[0]]": "[1,2]"
          "$.m[0]x": "[1,2]"
          "$.m[1::2]": "[[3],[]]"
          "$.m[9].x[*]": "[]"
          "$.m[9][*]": "[]"
          "$.r[*]['n','q']": "[{\"n\":\"ash\",\"q\":2},{\"n\":\"Elm\",\"q\":5.0},{\"n\":\"oak\",\"q\":\"9\"},{\"n\":\"fir\"}]"
          "$.s[*]": "[]"
          "$.z.*": "[]"
          "$.z[*]": "[]"
          "$[ 's' , 'min' ]": "{\"s\":\"x y\",\"min\":5}"
          "$['\\u0073']": x y
          "$['a','gone'].id": "[2]"
          "$['a','o'].id": "[2]"
          "$['a']id": "2"
          "$['s','s']": "{\"s\":\"x y\"}"
          ".id": "[2,3,4]"
          "['s']": x y
- name: "invalid $s"
  processor: EvaluateJsonPath
  properties:
    "v": "$s"
  input:
  - text: "{}"
  expect: invalid
- name: invalid ..id
  processor: EvaluateJsonPath
  properties:
    "v": "..id"
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $.s"
  processor: EvaluateJsonPath
  properties:
    "v": " $.s "
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $.m[:]"
  processor: EvaluateJsonPath
  properties:
    "v": "$.m[:]"
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $.m[0,]"
  processor: EvaluateJsonPath
  properties:
    "v": "$.m[0,]"
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $['s',]"
  processor: EvaluateJsonPath
  properties:
    "v": "$['s',]"
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $.m[(@.length-1)]"
  processor: EvaluateJsonPath
  properties:
    "v": "$.m[(@.length-1)]"
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $.r[?(@.q=2)].n"
  processor: EvaluateJsonPath
  properties:
    "v": "$.r[?(@.q=2)].n"
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $.r[?(@.n==ash)].n"
  processor: EvaluateJsonPath
  properties:
    "v": "$.r[?(@.n==ash)].n"
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $.r[?@.q==2].n"
  processor: EvaluateJsonPath
  properties:
    "v": "$.r[?@.q==2].n"
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $.r[?(@.n =~ /(/)].n"
  processor: EvaluateJsonPath
  properties:
    "v": "$.r[?(@.n =~ /(/)].n"
  input:
  - text: "{}"
  expect: invalid
- name: "invalid $.r.length("
  processor: EvaluateJsonPath
  properties:
    "v": "$.r.length("
  input:
  - text: "{}"
  expect: invalid
- name: filter on a string
  processor: EvaluateJsonPath
  properties:
    "v": "$.s[?(@.a)]"
  input:
  - text: "{\"s\":\"x\",\"e\":[]}"
  expect: failed
- name: unknown function
  processor: EvaluateJsonPath
  properties:
    "v": "$.bogus()"
  input:
  - text: "{\"s\":\"x\",\"e\":[]}"
  expect: failed
- name: sum of nothing
  processor: EvaluateJsonPath
  properties:
    "v": "$.e.sum()"
  input:
  - text: "{\"s\":\"x\",\"e\":[]}"
  expect: failed
- name: spellings of numbers
  processor: EvaluateJsonPath
  properties:
    "v": "$"
  input:
  - text: "[-0,-0.0,0e0,1E+2,1e-2,0.001,0.0001,9999999.5,10000000.0,1e22,1e23,100000000000000000000,0.10,123456.789e3]"
  - text: "-0"
  - text: "1.50"
  expect:
    routes:
      matched:
      - text: "[0,-0.0,0.0,100.0,0.01,0.001,1.0E-4,9999999.5,1.0E7,1.0E22,1.0E23,100000000000000000000,0.1,1.23456789E8]"
      - text: "0"
      - text: "1.5"
- name: malformed documents
  processor: EvaluateJsonPath
  properties:
    "v": "$"
  input:
  - text: "01"
  - text: "[01]"
  - text: "1."
  - text: ".5"
  - text: "+1"
  - text: "1x"
  - {text: truex}
  - {text: 'null'}
  - text: "[NaN]"
  - text: "[1,]"
  - text: "[,1]"
  - text: "/*c*/{}"
  - text: "[\"\\x\"]"
  - text: "[\"\\u12\"]"
  - text: "[\"\t\"]"
  expect:
    routes:
      failure:
      - text: "01"
      - text: "[01]"
      - text: "1."
      - text: ".5"
      - text: "+1"
      - text: "1x"
      - {text: truex}
      - {text: 'null'}
      - text: "[NaN]"
      - text: "[1,]"
      - text: "[,1]"
      - text: "/*c*/{}"
      - text: "[\"\\x\"]"
      - text: "[\"\\u12\"]"
      - text: "[\"\t\"]"
- name: a repeated name hides all of its earlier value
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Return Type: json
    Path Not Found Behavior: skip
    Null Value Representation: "the string 'null'"
    "x": "$.a.x"
    "y": "$.a.y"
    "a": "$.a"
  input:
  - text: "{\"a\":{\"x\":1},\"\\u0061\":{\"y\":2,\"y\":3}}"
  expect:
    routes:
      matched:
      - text: "{\"a\":{\"x\":1},\"\\u0061\":{\"y\":2,\"y\":3}}"
        attributes:
          "a": "{\"y\":3}"
          "y": "3"
- name: path not found warn
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Path Not Found Behavior: warn
    "v": "$.v"
  input:
  - text: "{}"
  expect:
    routes:
      matched:
      - text: "{}"
        attributes:
          "v": ""
- name: the string limit counts characters
  processor: EvaluateJsonPath
  properties:
    Max String Length: "4 B"
    "v": "$.k"
  input:
  - text: "{\"k\":\"éé\\u00e9\\n\"}"
  - text: "{\"k\":\"abc\U0001F600\"}"
  - text: "{\"k\":1,\"j\":[\"abcde\"]}"
  expect:
    routes:
      failure:
      - text: "{\"k\":\"abc\U0001F600\"}"
      - text: "{\"k\":1,\"j\":[\"abcde\"]}"
      matched:
      - text: "ééé\n"
- name: second document with a content destination
  processor: EvaluateJsonPath
  properties:
    "v": "$.k"
  input:
  - text: "{\"k\":1}\n{\"k\":2}\n"
  differs: Content after the first JSON document fails instead of being ignored.
  expect: failed
  nifi_gives:
    routes:
      matched:
      - text: "1"
- name: number too large for a double
  processor: EvaluateJsonPath
  properties:
    "v": "$"
  input:
  - text: "[ 1e400 ]"
  differs: A JSON number that a double cannot hold keeps its digits.
  expect:
    routes:
      matched:
      - text: "[1e400]"
  nifi_gives:
    routes:
      matched:
      - text: "[\"Infinity\"]"
- name: half a surrogate pair
  processor: EvaluateJsonPath
  properties:
    "v": "$.k"
  input:
  - text: "{\"k\":[\"\\ud800\"]}"
  - text: "{\"k\":\"\\ud800\"}"
  differs: Half of a surrogate pair keeps its escape or fails, and never becomes a question mark.
  expect:
    routes:
      matched:
      - text: "[\"\\uD800\"]"
      failure:
      - text: "{\"k\":\"\\ud800\"}"
  nifi_gives:
    routes:
      matched:
      - text: "[\"?\"]"
      - text: "?"
- name: functions that NiFi miscalculates
  processor: EvaluateJsonPath
  properties:
    Destination: flowfile-attribute
    Return Type: json
    Path Not Found Behavior: skip
    Null Value Representation: "the string 'null'"
    max: "$.n.max()"
    length: "$.length($.n)"
    concat: "$.concat($.a,\", \",$.a)"
    scan: "$..[1][0]"
  input:
  - text: "{\"n\":[-3,-1],\"m\":[[1,2],[3]],\"a\":\"x\"}"
  differs: "A function or deep scan gives the right value where NiFi's gives a wrong one."
  expect:
    routes:
      matched:
      - text: "{\"n\":[-3,-1],\"m\":[[1,2],[3]],\"a\":\"x\"}"
        attributes:
          max: "-1.0"
          length: "2"
          concat: x, x
          scan: "[3]"
  nifi_gives:
    routes:
      matched:
      - text: "{\"n\":[-3,-1],\"m\":[[1,2],[3]],\"a\":\"x\"}"
        attributes:
          concat: x x
          length: "3"
          max: "4.9E-324"
          scan: "[1,3]"
