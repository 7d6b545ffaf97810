nifi: "2.8.0"
cases:
- expression: "${'a'}${'b'}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x${'b'}"
- expression: "${'a'}-${'b'}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: x-y}
- expression: "${'a'}${b}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x${b}"
- expression: "${a}${'b'}${a}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "xy${a}"
- expression: "$$ ${a} $$ {$$}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "$ x $ {$$}"
- expression: "x$$$${a}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x$${a}"
- expression: "x$$$$${a}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x$x"
- expression: "x$$$$${a:toUpper()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x$$X"
- expression: "x$$${a}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x$x"
- expression: "$${a} $$ $${b} $$"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "${a} $ ${b} $"
- expression: "$${a}${b}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "${a}y"
- expression: "${a}$${b}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x${b}"
- expression: "$${a:append(${b})}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "${a:append(y)}"
- expression: "$$${a}$$${b}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "$x$y"
- expression: "}${a}}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "}x}"
- expression: "${a}}${b}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x}y"
- expression: "$}{a}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${}${a}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${$ {a}}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${a : toUpper ( ) }"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "X"
- expression: "${a/b}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a*}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${.}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${.a}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${-}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${-a}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${-1x}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${+}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${1e5x}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${#a}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${#{p}}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${a:append(#{p})}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:append(#{'p q'})}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:append('#{p}')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x#{p}"
- expression: "${#{}}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${\"a\"b}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${\"a\"\"b\"}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${a\\b}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${a=b?c&d|e}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${null}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${now}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${hostname}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${count}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${unique}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${anyAttribute}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:append(now())}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:append(toUpper())}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:now()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:literal('x')}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:append('$${b}')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x${b}"
- expression: "${a:append('$$${b}')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x$y"
- expression: "${a:append('x$$$${b}')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "xx$${b}"
- expression: "${a:append('$$${b:toUpper()}')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x$$Y"
- expression: "${a:append('$$')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x$$"
- expression: "${a:append('$${b} $$ ${b}')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x${b} $$ y"
- expression: "${a:append('\\\\n')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x\\n"
- expression: "${a:append('\\\\\\\\')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x\\\\"
- expression: "${a:append('\\\\t')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x\\t"
- expression: "${a:append('\\${b}')}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: xy}
- expression: "${a:append('\\\\${b}')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x\\y"
- expression: "${a:append('\\d\\'')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "${a:append('\\d\\'')}"
- expression: "${a:append('\\d\\d\\'')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x\\d\\d'"
- expression: "${a:append(\"${b:append('\\\\\\\\')}\")}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "xy\\\\"
- expression: "${a:append(\"${b:append('\\\\n')}\")}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "xy\\n"
- expression: "${a:append(\"${b:append('\\n')}\")}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:append('${nope}'):length()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "1"
- expression: "${literal('${nope}')}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'null'}
- expression: "${literal(${nope})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'null'}
- expression: "${literal(null):isNull()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'false'}
- expression: "${literal(true):and(true)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true'}
- expression: "${literal(1.0E10)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "1.0E10"
- expression: "${literal(-0)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "0"
- expression: "${literal(-0.0)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "-0.0"
- expression: "${literal(1e-3)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "0.001"
- expression: "${literal(1e400)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: Infinity}
- expression: "${literal(4.9e-324)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "4.9E-324"
- expression: "${literal(2e23)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "2.0E23"
- expression: "${literal(1.e2)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "100.0"
- expression: "${literal(-9223372036854775808)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "-9223372036854775808"
- expression: "${'${nope}'}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${'${a}'}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${${nope}}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${' '}"
  attributes:
    "a": "x"
    "b": "y"
  expect: failed
- expression: "${a:append(${allAttributes('a','b'):join('-')})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:equals(${allAttributes('a'):join('-')})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true'}
- expression: "${a:append(\"${allAttributes('a','b'):join('-')}\")}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${literal(${allAttributes('a','b'):join('-')}):toUpper()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: X-Y}
- expression: "${a:append(${allAttributes('a','b'):count()})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: x2}
- expression: "${allAttributes('a','b'):join(${nope})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: xnully}
- expression: "${allAttributes('a','nope','b'):join(1)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: x11y}
- expression: "${allAttributes('a','nope','b'):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "2"
- expression: "${allAttributes('a','b'):equals('x'):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "1"
- expression: "${allAttributes('a','b'):equals('x'):join(',')}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true,false'}
- expression: "${allAttributes('nope','a'):or(${nope})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'false'}
- expression: "${allAttributes('a',''):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${allAttributes('${a}'):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${allAttributes(1):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${anyAttribute('a','b'):equals('y'):and(${nope})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'false'}
- expression: "${anyAttribute('b','a'):equals('y'):or(${nope})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true'}
- expression: "${allAttributes('b','a'):equals('y'):or(${nope})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true'}
- expression: "${allMatchingAttributes('[ab]'):join('')}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: xy}
- expression: "${allMatchingAttributes('PATH'):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "0"
- expression: "${a:count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "1"
- expression: "${nope:count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "0"
- expression: "${a:join(',')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:count():plus(1)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${literal(${a:count():plus(1)})}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "2"
- expression: "${allDelineatedValues('a,,b,,',','):join('|')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "a||b"
- expression: "${allDelineatedValues(',,',','):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "0"
- expression: "${allDelineatedValues('',','):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "1"
- expression: "${allDelineatedValues('abc',''):join('|')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "a|b|c"
- expression: "${allDelineatedValues('a.b','.'):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "0"
- expression: "${allDelineatedValues('a,b',',','extra'):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "2"
- expression: "${allDelineatedValues('a,b','('):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: failed
- expression: "${allDelineatedValues('a,b',${nope}):count()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "0"
- expression: "${allDelineatedValues('1,2',','):toNumber():toDate():join('|')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "Thu Jan 01 00:00:00 UTC 1970|Thu Jan 01 00:00:00 UTC 1970"
- expression: "${anyDelineatedValue(${nope},','):isNull()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true'}
- expression: "${a:find(null)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:jsonPath(null)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${nope:replaceAll('(','')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${a:replaceAll('z',${nope})}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:replaceAll('x',${nope})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: failed
- expression: "${a:replaceByPattern('')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:replaceByPattern(',')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:replaceByPattern('x:1,')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "1"
- expression: "${a:replaceByPattern('y:1,,x:2')}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:replaceByPattern('x:')}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:replaceByPattern(':1,x: 2:3')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: " 2"
- expression: "${a:replaceByPattern('(:1,x:2')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "2"
- expression: "${a:replaceByPattern(${b})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: failed
- expression: "${a:equals(null)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'false'}
- expression: "${a:in(null,1,'x')}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true'}
- expression: "${a:isNull():plus(1)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:length():not()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:length():ifElse(1,2)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:isNull():ifElse(1,2.50):plus(1)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "3.5"
- expression: "${a:isNull():toNumber()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:isNull():format('yyyy')}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:isNull():toUpper()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'FALSE'}
- expression: "${nope:and(true)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true'}
- expression: "${nope:or(${nope}):isNull()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true'}
- expression: "${a:padLeft(true)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:padLeft(5,'\U0001F600'):escapeJson()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "\\uD83D\\uDE00\\uD83D\\uDE00x"
- expression: "${a:padRight(4,'\U0001F600'):length()}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "4"
- expression: "${a:padLeft(2147483648)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:padLeft(3.9,12)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "12x"
- expression: "${a:repeat(2,2)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: xx}
- expression: "${a:repeat(2.9)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: xx}
- expression: "${a:substring(4294967296)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:substring(1)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${a:substring(1,0)}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: ""
- expression: "${a:substringAfterLast('')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:substringBeforeLast('')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a:lastIndexOf('')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "1"
- expression: "${a:replace('','')}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${hostname(${a:isNull()})}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${math('random',1)}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${math(${nope}):isNull()}"
  attributes:
    "a": "x"
    "b": "y"
  expect: {value: 'true'}
- expression: "${a #c\n}${b#c\n}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a #\n\n}"
  attributes:
    "a": "x"
    "b": "y"
  expect:
    value: "x"
- expression: "${a #\n}"
  attributes:
    "a": "x"
    "b": "y"
  expect: invalid
- expression: "${a:substring(0,2):append(${a:substring(2)})}"
  attributes:
    "a": "a\U0001F600b"
  expect:
    value: "a\U0001F600b"
- expression: "${a:substring(2):base64Encode()}"
  attributes:
    "a": "a\U0001F600b"
  expect:
    value: "P2I="
- expression: "${a:substring(0,2):substring(1):length()}"
  attributes:
    "a": "a\U0001F600b"
  expect:
    value: "1"
- expression: "${a:substring(2)}"
  attributes:
    "a": "aébc"
  expect: {value: bc}
- expression: "${a:substring(2)}"
  attributes:
    "a": "aé"
  expect:
    value: ""
- expression: "${a:substring(3)}"
  attributes:
    "a": "aé"
  expect:
    value: ""
- expression: "${a:evaluateELString()}"
  attributes:
    "a": "$${b}"
    "b": "y"
    "c": "${b}"
  expect:
    value: "${b}"
- expression: "${a:evaluateELString()}"
  attributes:
    "a": "${b:toUpper()} $$"
    "b": "y"
    "c": "${b}"
  expect:
    value: "Y $"
- expression: "${a:evaluateELString()}"
  attributes:
    "a": ""
    "b": "y"
    "c": "${b}"
  expect:
    value: ""
- expression: "${a:evaluateELString()}"
  attributes:
    "a": "${c:evaluateELString()}"
    "b": "y"
    "c": "${b}"
  expect:
    value: "y"
- expression: "${a:evaluateELString()}"
  attributes:
    "b": "y"
    "c": "${b}"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "1e3"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "1.0e3"
  expect:
    value: "1000.0"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "5."
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": ".5"
  expect:
    value: "0.5"
- expression: "${a:toDecimal()}"
  attributes:
    "a": ".5e-1"
  expect:
    value: "0.05"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "-.5"
  expect:
    value: "-0.5"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "+5"
  expect:
    value: "5.0"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "1.5f"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "0x1p3"
  expect:
    value: "8.0"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "0x1.8p1"
  expect:
    value: "3.0"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "0x.8p1"
  expect:
    value: "1.0"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "0x.8"
  expect: failed
- expression: "${a:toDecimal()}"
  attributes:
    "a": "0x1.8"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "-0x10"
  expect:
    value: "-16.0"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "0X1f"
  expect:
    value: "31.0"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "010"
  expect:
    value: "10.0"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "-Infinity"
  expect:
    value: "-Infinity"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "+NaN"
  expect: {value: NaN}
- expression: "${a:toDecimal()}"
  attributes:
    "a": inf
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "1_000"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "٣"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": " 7\n"
  expect:
    value: "7.0"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "1.0e"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "-"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "0x"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "1e-400"
  expect:
    value: ""
- expression: "${a:toDecimal()}"
  attributes:
    "a": "9999999.9"
  expect:
    value: "9999999.9"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "10000000.0"
  expect:
    value: "1.0E7"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "0.00099"
  expect:
    value: "9.9E-4"
- expression: "${a:toDecimal()}"
  attributes:
    "a": "123456789012345678"
  expect:
    value: "1.2345678901234568E17"
- expression: "${a:toNumber()}"
  attributes:
    "a": NaN
  expect:
    value: "0"
- expression: "${a:toNumber()}"
  attributes:
    "a": Infinity
  expect:
    value: "9223372036854775807"
- expression: "${a:toNumber()}"
  attributes:
    "a": "-1.9"
  expect:
    value: "-1"
- expression: "${a:toNumber()}"
  attributes:
    "a": "1.0e30"
  expect:
    value: "9223372036854775807"
- expression: "${a:toNumber()}"
  attributes:
    "a": "-0x8000000000000000"
  expect:
    value: "-9223372036854775808"
- expression: "${a:toNumber()}"
  attributes:
    "a": "0x8000000000000000"
  expect: failed
- expression: "${a:equals(5)}"
  attributes:
    "a": "5"
  expect: {value: 'true'}
- expression: "${a:equals(5)}"
  attributes:
    "a": "5.0"
  expect: {value: 'false'}
- expression: "${a:equals(5)}"
  attributes:
    "a": " 5"
  expect: {value: 'false'}
- expression: "${a:toDecimal():equals(5)}"
  attributes:
    "a": "5"
  expect: {value: 'false'}
- expression: "${a:plus(0):equals(5.0)}"
  attributes:
    "a": "5"
  expect: {value: 'false'}
- expression: "${a:plus(0):equals(5.0)}"
  attributes:
    "a": "5.0"
  expect: {value: 'true'}
- expression: "${a:divide(-1)}"
  attributes:
    "a": "-9223372036854775808"
  expect:
    value: "-9223372036854775808"
- expression: "${a:mod(0.0)}"
  attributes:
    "a": "1"
  expect: {value: NaN}
- expression: "${a:mod(-2.5)}"
  attributes:
    "a": "-7"
  expect:
    value: "-2.0"
- expression: "${a:ge(${a})}"
  attributes:
    "a": NaN
  expect: {value: 'false'}
- expression: "${a:toRadix(16,5)}"
  attributes:
    "a": "-255"
  expect:
    value: "00-ff"
- expression: "${a:toRadix(16,5)}"
  attributes:
    "a": "0"
  expect:
    value: "00000"
- expression: "${a:toRadix(16,5)}"
  attributes:
    "a": "-9223372036854775808"
  expect:
    value: "-8000000000000000"
- expression: "${a:toRadix(99)}"
  attributes:
    "a": "255"
  expect:
    value: "255"
- expression: "${a:fromRadix(16)}"
  attributes:
    "a": "+ff"
  expect:
    value: "255"
- expression: "${a:fromRadix(16)}"
  attributes:
    "a": "-FF"
  expect:
    value: "-255"
- expression: "${a:fromRadix(16)}"
  attributes:
    "a": " ff"
  expect: failed
- expression: "${a:fromRadix(16)}"
  attributes:
    "a": "0xff"
  expect: failed
- expression: "${a:fromRadix(16)}"
  attributes:
    "a": ""
  expect: failed
- expression: "${a:math('round')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "0"
- expression: "${a:math('round')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "0"
- expression: "${a:math('round')}"
  attributes:
    "a": NaN
  expect:
    value: "0"
- expression: "${a:math('getExponent')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "-2"
- expression: "${a:math('getExponent')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "-1023"
- expression: "${a:math('getExponent')}"
  attributes:
    "a": NaN
  expect:
    value: "1024"
- expression: "${a:math('signum')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "1.0"
- expression: "${a:math('signum')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "-0.0"
- expression: "${a:math('signum')}"
  attributes:
    "a": NaN
  expect: {value: NaN}
- expression: "${a:math('ulp')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "5.551115123125783E-17"
- expression: "${a:math('ulp')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "4.9E-324"
- expression: "${a:math('ulp')}"
  attributes:
    "a": NaN
  expect: {value: NaN}
- expression: "${a:math('nextUp')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "0.5"
- expression: "${a:math('nextUp')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "4.9E-324"
- expression: "${a:math('nextUp')}"
  attributes:
    "a": NaN
  expect: {value: NaN}
- expression: "${a:math('toDegrees')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "28.647889756541158"
- expression: "${a:math('toDegrees')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "-0.0"
- expression: "${a:math('toDegrees')}"
  attributes:
    "a": NaN
  expect: {value: NaN}
- expression: "${a:math('toRadians')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "0.008726646259971646"
- expression: "${a:math('toRadians')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "-0.0"
- expression: "${a:math('toRadians')}"
  attributes:
    "a": NaN
  expect: {value: NaN}
- expression: "${a:math('exp')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "1.648721270700128"
- expression: "${a:math('exp')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "1.0"
- expression: "${a:math('exp')}"
  attributes:
    "a": "1.0"
  expect:
    value: "2.718281828459045"
- expression: "${a:math('log10')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "-0.30102999566398125"
- expression: "${a:math('log10')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "-Infinity"
- expression: "${a:math('log10')}"
  attributes:
    "a": NaN
  expect: {value: NaN}
- expression: "${a:math('rint')}"
  attributes:
    "a": "0.49999999999999994"
  expect:
    value: "0.0"
- expression: "${a:math('rint')}"
  attributes:
    "a": "-0.0"
  expect:
    value: "-0.0"
- expression: "${a:math('rint')}"
  attributes:
    "a": NaN
  expect: {value: NaN}
- expression: "${a:math('IEEEremainder',2.0)}"
  attributes:
    "a": "7.0"
  expect:
    value: "-1.0"
- expression: "${a:math('IEEEremainder',2.0)}"
  attributes:
    "a": "-5.0"
  expect:
    value: "-1.0"
- expression: "${a:math('min',2.0)}"
  attributes:
    "a": "7.0"
  expect:
    value: "2.0"
- expression: "${a:math('min',2.0)}"
  attributes:
    "a": "-5.0"
  expect:
    value: "-5.0"
- expression: "${a:math('nextAfter',2.0)}"
  attributes:
    "a": "7.0"
  expect:
    value: "6.999999999999999"
- expression: "${a:math('nextAfter',2.0)}"
  attributes:
    "a": "-5.0"
  expect:
    value: "-4.999999999999999"
- expression: "${a:math('hypot',2.0)}"
  attributes:
    "a": "7.0"
  expect:
    value: "7.280109889280518"
- expression: "${a:math('hypot',2.0)}"
  attributes:
    "a": "-5.0"
  expect:
    value: "5.385164807134504"
- expression: "${a:math('copySign',2.0)}"
  attributes:
    "a": "7.0"
  expect:
    value: "7.0"
- expression: "${a:math('copySign',2.0)}"
  attributes:
    "a": "-5.0"
  expect:
    value: "5.0"
- expression: "${a:math('atan2',2.0)}"
  attributes:
    "a": "7.0"
  expect:
    value: "1.2924966677897853"
- expression: "${a:math('atan2',2.0)}"
  attributes:
    "a": "-5.0"
  expect:
    value: "-1.1902899496825317"
- expression: "${a:math('floorMod',-1)}"
  attributes:
    "a": "-9223372036854775808"
  expect:
    value: "0"
- expression: "${a:math('floorMod',-2)}"
  attributes:
    "a": "7"
  expect:
    value: "-1"
- expression: "${a:math('ceilDiv',-1)}"
  attributes:
    "a": "-9223372036854775808"
  expect:
    value: "-9223372036854775808"
- expression: "${a:math('ceilDiv',-2)}"
  attributes:
    "a": "7"
  expect:
    value: "-3"
- expression: "${a:math('ceilMod',-1)}"
  attributes:
    "a": "-9223372036854775808"
  expect:
    value: "0"
- expression: "${a:math('ceilMod',-2)}"
  attributes:
    "a": "7"
  expect:
    value: "1"
- expression: "${a:math('floorDivExact',-1)}"
  attributes:
    "a": "-9223372036854775808"
  expect: failed
- expression: "${a:math('floorDivExact',-2)}"
  attributes:
    "a": "7"
  expect:
    value: "-4"
- expression: "${a:math('multiplyHigh',-1)}"
  attributes:
    "a": "-9223372036854775808"
  expect:
    value: "0"
- expression: "${a:math('multiplyHigh',-2)}"
  attributes:
    "a": "7"
  expect:
    value: "-1"
- expression: "${a:math('divideExact',-1)}"
  attributes:
    "a": "-9223372036854775808"
  expect: failed
- expression: "${a:math('divideExact',-2)}"
  attributes:
    "a": "7"
  expect:
    value: "-3"
- expression: "${a:math('addExact',-1)}"
  attributes:
    "a": "-9223372036854775808"
  expect: failed
- expression: "${a:math('addExact',-2)}"
  attributes:
    "a": "7"
  expect:
    value: "5"
- expression: "${a:math('floorDiv',0)}"
  attributes:
    "a": "1"
  expect: failed
- expression: "${a:math('max',1)}"
  attributes:
    "a": "2.0"
  expect: failed
- expression: "${a:math('scalb',-1074)}"
  attributes:
    "a": "1.0"
  expect:
    value: "4.9E-324"
- expression: "${a:equalsIgnoreCase('straße İ')}"
  attributes:
    "a": "STRAßE i"
  expect: {value: 'true'}
- expression: "${a:equalsIgnoreCase('straße İ')}"
  attributes:
    "a": "STRASSE İ"
  expect: {value: 'false'}
- expression: "${a:toUpper()}"
  attributes:
    "a": "ßŉǆﬁ"
  expect:
    value: "SSʼNǄFI"
- expression: "${a:isEmpty()}"
  attributes:
    "a": " "
  expect: {value: 'true'}
- expression: "${a:isEmpty()}"
  attributes:
    "a": " "
  expect: {value: 'false'}
- expression: "${a:isEmpty()}"
  attributes:
    "a": "\x01"
  expect: {value: 'false'}
- expression: "${a:isEmpty()}"
  attributes:
    "a": "\x1F"
  expect: {value: 'true'}
- expression: "${a:isEmpty()}"
  attributes:
    "a": "\N"
  expect: {value: 'false'}
- expression: "${a:urlEncode()}"
  attributes:
    "a": "~*-._!'() +/"
  expect:
    value: "%7E*-._%21%27%28%29+%2B%2F"
- expression: "${a:urlDecode()}"
  attributes:
    "a": "%e2%82"
  expect:
    value: "�"
- expression: "${a:urlDecode()}"
  attributes:
    "a": "%"
  expect: failed
- expression: "${a:urlDecode()}"
  attributes:
    "a": "%4"
  expect: failed
- expression: "${a:urlDecode()}"
  attributes:
    "a": "%zz"
  expect: failed
- expression: "${a:urlDecode()}"
  attributes:
    "a": "a+%2B%C3%A9"
  expect:
    value: "a +é"
- expression: "${a:base64Decode()}"
  attributes:
    "a": YR
  expect:
    value: "a"
- expression: "${a:base64Decode()}"
  attributes:
    "a": "YQ="
  expect: failed
- expression: "${a:base64Decode()}"
  attributes:
    "a": "YWI="
  expect: {value: ab}
- expression: "${a:base64Decode()}"
  attributes:
    "a": "="
  expect: failed
- expression: "${a:base64Decode()}"
  attributes:
    "a": ""
  expect:
    value: ""
- expression: "${a:base64Decode()}"
  attributes:
    "a": "YQ==="
  expect: failed
- expression: "${a:hash('SHA-512/256')}"
  attributes:
    "a": "x"
  expect:
    value: "6a1db6c1dd481f7aab2adb9c262b210edcca35624ec64c29ffca6857b1e30253"
- expression: "${a:hash('SHA3-256')}"
  attributes:
    "a": "x"
  expect:
    value: "741efa311f97686956946758e0d95f70f11ff2da4f2feb7c54314f44134ac49f"
- expression: "${a:hash('sha1')}"
  attributes:
    "a": "x"
  expect:
    value: "11f6ad8ec52a2984abaafd7c3b516503785c2072"
- expression: "${a:hash('SHA512/224')}"
  attributes:
    "a": "x"
  expect: {value: a0fe24b48d508b2095c1137e4e79251ca23da8edb5dbb5851e9fae88}
- expression: "${a:hash('MD4')}"
  attributes:
    "a": "x"
  expect: failed
- expression: "${a:UUID3('1-2-3-4-5')}"
  attributes:
    "a": "x"
  expect: {value: efcc3dfc-9580-364a-8c56-452202b96a1f}
- expression: "${a:UUID5(${nope})}"
  attributes:
    "a": "x"
  expect: {value: f3e951bb-a80b-5e6c-a038-a56ee0caa25d}
- expression: "${a:UUID5('0f1e2d3c4b5a49788695a4b3c2d1e0ff')}"
  attributes:
    "a": "x"
  expect: failed
- expression: "${a:unescapeJson()}"
  attributes:
    "a": "\\uu0041\\u+0042"
  expect: {value: AB}
- expression: "${a:unescapeJson()}"
  attributes:
    "a": "\\477\\18\\0"
  expect:
    value: "'7\x018\0"
- expression: "${a:unescapeJson()}"
  attributes:
    "a": "\\'\\\\n"
  expect:
    value: "'\\n"
- expression: "${a:unescapeJson()}"
  attributes:
    "a": "\\u00zz"
  expect: failed
- expression: "${a:unescapeHtml3()}"
  attributes:
    "a": "&euro;&yuml;&#x41&#1f;&&lt;"
  expect:
    value: "&euro;ÿ&#x41&#1f;&<"
- expression: "${a:unescapeXml()}"
  attributes:
    "a": "&#x110000;"
  expect: failed
- expression: "${a:unescapeXml()}"
  attributes:
    "a": "&#99999999999;"
  expect:
    value: "&#99999999999;"
- expression: "${a:unescapeXml()}"
  attributes:
    "a": "&#55357;&#56832;"
  expect:
    value: "\U0001F600"
- expression: "${a:unescapeXml()}"
  attributes:
    "a": "&#x;"
  expect:
    value: "&#x;"
- expression: "${a:escapeXml()}"
  attributes:
    "a": "\x01\x7F\N\x9F\t�"
  expect:
    value: "&#127;\N&#159;\t�"
- expression: "${a:escapeHtml4()}"
  attributes:
    "a": "⟨〈ƒ♦ "
  expect:
    value: "⟨〈&fnof;&diams;&thinsp;"
- expression: "${a:unescapeCsv()}"
  attributes:
    "a": "\"\""
  expect:
    value: ""
- expression: "${a:unescapeCsv()}"
  attributes:
    "a": "\"a\"b\""
  expect:
    value: "a\"b"
- expression: "${a:unescapeCsv()}"
  attributes:
    "a": "\"a,b"
  expect:
    value: "\"a,b"
- expression: "${a:escapeCsv()}"
  attributes:
    "a": "a\rb"
  expect:
    value: "\"a\rb\""
- expression: "${a:escapeCsv()}"
  attributes:
    "a": " a "
  expect:
    value: " a "
- expression: "${a:isJson()}"
  attributes:
    "a": "{} {}"
  expect: {value: 'true'}
- expression: "${a:isJson()}"
  attributes:
    "a": "[1,]"
  expect: {value: 'false'}
- expression: "${a:isJson()}"
  attributes:
    "a": " [] "
  expect: {value: 'true'}
- expression: "${a:isJson()}"
  attributes:
    "a": "{\"a\":1e999}"
  expect: {value: 'true'}
- expression: "${a:isJson()}"
  attributes:
    "a": "[01]"
  expect: {value: 'false'}
- expression: "${a:isJson()}"
  attributes:
    "a": "[\"\t\"]"
  expect: {value: 'false'}
- expression: "${a:isJson()}"
  attributes:
    "a": "[1] x]"
  expect: {value: 'true'}
- expression: "${a:isJson()}"
  attributes:
    "a": "1"
  expect: {value: 'false'}
- expression: "${a:getDelimitedField(2,',','\"','\\\\',true)}"
  attributes:
    "a": "a,\"b\\\"c\\\\d\",e"
  expect:
    value: "b\"cd"
- expression: "${a:getDelimitedField(2,',','\"','\\\\',true)}"
  attributes:
    "a": "a\\,b,c"
  expect:
    value: "c"
- expression: "${a:getDelimitedField(1,',',',')}"
  attributes:
    "a": "x"
  expect: failed
- expression: "${a:getDelimitedField(1,',',',')}"
  attributes:
    "a": ""
  expect:
    value: ""
- expression: "${a:getDelimitedField(1,';','|','^',1)}"
  attributes:
    "a": "x"
  expect: invalid
- expression: "${a:jsonPathPut('$','k',null)}"
  attributes:
    "a": "{}"
  expect:
    value: "{\"k\":null}"
- expression: "${a:jsonPathPut('$',null,1)}"
  attributes:
    "a": "{}"
  expect: failed
- expression: "${a:jsonPathSet('$.k',${now()})}"
  attributes:
    "a": "{}"
  expect: invalid
- expression: "${getUri(null,null,null,-1,'a b',null,null)}"
  expect:
    value: "a%20b"
- expression: "${getUri('http',null,'my_host',80,'/',null,null)}"
  expect: failed
- expression: "${getUri('http',null,'h',80,'p',null,null)}"
  expect: failed
- expression: "${getUri('http','u:p w@','h',0,'/a?b#c','x#y?','z#')}"
  expect:
    value: "http://u:p%20w%40@h:0/a%3Fb%23c?x%23y?#z%23"
- expression: "${getUri('file',null,'',-1,'/tmp',null,null)}"
  expect:
    value: "file:///tmp"
- expression: "${getUri('file',null,null,-1,'/tmp',null,null)}"
  expect:
    value: "file:/tmp"
- expression: "${getUri('http',null,null,-1,null,null,null)}"
  expect: failed
- expression: "${getUri('',null,'h',-1,null,null,null)}"
  expect: failed
- expression: "${getUri('http',null,'1.2.3.999',-1,null,null,null)}"
  expect: failed
- expression: "${getUri('http',null,'h',-2,null,null,null)}"
  expect: failed
- expression: "${getUri('http',null,'[::1]',-1,'','','')}"
  expect:
    value: "http://[::1]?#"
- expression: "${getUri('http',null,'h.',-1,'/ é',null,null)}"
  expect:
    value: "http://h./%C2%A0é"
- expression: "${getUri('http',null,'',-1,null,null,null)}"
  expect: failed
- expression: "${a:format(\"B BBBBB\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: {value: in the morning in the morning}
- expression: "${a:format(\"aa\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: invalid
- expression: "${a:format(\"v vvvv\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: {value: CET Central European Time}
- expression: "${a:format(\"ppd|pppH\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: " 5|  8"
- expression: "${a:format(\"p\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: invalid
- expression: "${a:format(\"yyyy]\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: invalid
- expression: "${a:format(\"[yyyy\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "2024"
- expression: "${a:format(\"#\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: invalid
- expression: "${a:format(\"''yy''''\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "'24'"
- expression: "${a:format(\"'o''clock' h\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "o'clock 8"
- expression: "${a:format(\"cc\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: invalid
- expression: "${a:format(\"YY w W\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "24 10 2"
- expression: "${a:format(\"DDD DD\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "065 65"
- expression: "${a:format(\"QQQQQ LLLLL\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "1 M"
- expression: "${a:format(\"XXXX xxxxx\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "+0100 +01:00"
- expression: "${a:format(\"VVV\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: invalid
- expression: "${a:format(\"yyyyy uuu\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "02024 2024"
- expression: "${a:format(\"SSSSSSSSSS\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: invalid
- expression: "${a:format(\"FF\",\"Europe/Paris\")}"
  attributes:
    "a": "1709622489045"
  expect: invalid
- expression: "${a:format('VV z zzzz XXXXX','Z')}"
  attributes:
    "a": "1720000000000"
  expect: {value: Z Z Z Z}
- expression: "${a:format('VV z zzzz XXXXX','UT')}"
  attributes:
    "a": "1720000000000"
  expect: {value: UT UT UT Z}
- expression: "${a:format('VV z zzzz XXXXX','GMT+5')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "GMT+05:00 GMT+05:00 GMT+05:00 +05:00"
- expression: "${a:format('VV z zzzz XXXXX','UTC-03:30')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "UTC-03:30 UTC-03:30 UTC-03:30 -03:30"
- expression: "${a:format('VV z zzzz XXXXX','+5')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "+05:00 +05:00 +05:00 +05:00"
- expression: "${a:format('VV z zzzz XXXXX','+053015')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "+05:30:15 +05:30:15 +05:30:15 +05:30:15"
- expression: "${a:format('VV z zzzz XXXXX','+19:00')}"
  attributes:
    "a": "1720000000000"
  expect: invalid
- expression: "${a:format('VV z zzzz XXXXX','GMT0')}"
  attributes:
    "a": "1720000000000"
  expect: {value: GMT0 GMT Greenwich Mean Time Z}
- expression: "${a:format('VV z zzzz XXXXX','Etc/UTC')}"
  attributes:
    "a": "1720000000000"
  expect: {value: Etc/UTC UTC Coordinated Universal Time Z}
- expression: "${a:format('VV z zzzz XXXXX','EST5EDT')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "EST5EDT EDT Eastern Daylight Time -04:00"
- expression: "${a:format('VV z zzzz XXXXX','MST')}"
  attributes:
    "a": "1720000000000"
  expect: invalid
- expression: "${a:format('VV z zzzz XXXXX','ROC')}"
  attributes:
    "a": "1720000000000"
  expect: invalid
- expression: "${a:format('VV z zzzz XXXXX','Asia/Dubai')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "Asia/Dubai GMT+04:00 Gulf Standard Time +04:00"
- expression: "${a:format('VV z zzzz XXXXX','Europe/Dublin')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "Europe/Dublin IST Irish Standard Time +01:00"
- expression: "${a:format('VV z zzzz XXXXX','Etc/GMT-3')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "Etc/GMT-3 GMT+03:00 GMT+03:00 +03:00"
- expression: "${a:format('VV z zzzz XXXXX','Asia/Shanghai')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "Asia/Shanghai CST China Standard Time +08:00"
- expression: "${a:format('yyyy-MM-dd HH:mm z','America/New_York')}"
  attributes:
    "a": "1709622489045123"
  expect:
    value: "+56145-10-12 03:50 EDT"
- expression: "${a:format('yyyy-MM-dd HH:mm z','America/New_York')}"
  attributes:
    "a": "9223372036854775807"
  expect:
    value: "+292278994-08-17 03:12 EDT"
- expression: "${a:format('yyyy-MM-dd HH:mm z','America/New_York')}"
  attributes:
    "a": "9223372036854775808"
  expect: failed
- expression: "${a:format('yyyy-MM-dd HH:mm:ss.SSS')}"
  attributes:
    "a": "2024/03/05 07:08:09"
  expect:
    value: "2024-03-05 07:08:09.000"
- expression: "${a:format('yyyy-MM-dd HH:mm:ss.SSS')}"
  attributes:
    "a": "2024/02/30 07:08:09.123"
  expect:
    value: "2024-02-29 07:08:09.123"
- expression: "${a:format('yyyy-MM-dd HH:mm:ss.SSS')}"
  attributes:
    "a": "Tue Jul 02 07:08:09 PDT 2024"
  expect:
    value: "2024-07-02 14:08:09.000"
- expression: "${a:format('yyyy-MM-dd HH:mm:ss.SSS')}"
  attributes:
    "a": "Mon Jul 02 07:08:09 UTC 2024"
  expect: failed
- expression: "${a:format('yyyy-MM-dd HH:mm:ss.SSS')}"
  attributes:
    "a": "Tue Jul 02 07:08:09 GMT+02:00 2024"
  expect:
    value: "2024-07-02 05:08:09.000"
- expression: "${a:format(${b},'Nowhere')}"
  attributes:
    "a": "1709622489045"
    "b": yyyy
  expect: failed
- expression: "${a:toNumber():toDate('bogus','Nowhere')}"
  attributes:
    "a": "5"
  expect:
    value: "Thu Jan 01 00:00:00 UTC 1970"
- expression: "${a:toDate():equals(5)}"
  attributes:
    "a": "5"
  expect: {value: 'true'}
- expression: "${a:toDate():length()}"
  attributes:
    "a": "5"
  expect:
    value: "28"
- expression: "${a:append(${a:toDate()})}"
  attributes:
    "a": "5"
  expect:
    value: "5Thu Jan 01 00:00:00 UTC 1970"
- expression: "${a:toNumber():toDate()}"
  attributes:
    "a": "-62135596800001"
  expect:
    value: "Sun Jan 02 23:59:59 UTC 1"
- expression: "${a:toNumber():toDate()}"
  attributes:
    "a": "253402300800000"
  expect:
    value: "Sat Jan 01 00:00:00 UTC 10000"
- expression: "${a:toInstant()}"
  attributes:
    "a": "-62167219200001"
  expect:
    value: "-0001-12-31T23:59:59.999Z"
- expression: "${a:toInstant()}"
  attributes:
    "a": "253402300800000"
  expect:
    value: "+10000-01-01T00:00:00Z"
- expression: "${a:toInstant()}"
  attributes:
    "a": "1000"
  expect:
    value: "1970-01-01T00:00:01Z"
- expression: "${a:toInstant():toDecimal()}"
  attributes:
    "a": "5"
  expect: invalid
- expression: "${a:toDate(\"yyyyMMdd\"):toNumber()}"
  attributes:
    "a": "2024035"
  expect: failed
- expression: "${a:toDate(\"yyyyMMdd\"):toNumber()}"
  attributes:
    "a": "202403051"
  expect: failed
- expression: "${a:toDate(\"yyyyMMdd\"):toNumber()}"
  attributes:
    "a": "+20240305"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"yyyyMMdd\"):toNumber()}"
  attributes:
    "a": "120240305"
  expect:
    value: "317279116800000"
- expression: "${a:toDate(\"yyMMdd\"):toNumber()}"
  attributes:
    "a": "240305"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"yyMMdd\"):toNumber()}"
  attributes:
    "a": "20240305"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"dMyyyy\"):toNumber()}"
  attributes:
    "a": "532024"
  expect: failed
- expression: "${a:toDate(\"dMyyyy\"):toNumber()}"
  attributes:
    "a": "15122024"
  expect: failed
- expression: "${a:toDate(\"HHmm\"):toNumber()}"
  attributes:
    "a": "708"
  expect: failed
- expression: "${a:toDate(\"HHmm\"):toNumber()}"
  attributes:
    "a": "0708"
  expect:
    value: "25680000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 EST"
  expect:
    value: "1720177680000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-01-05 07:08 PDT"
  expect:
    value: "1704467280000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 cet"
  expect:
    value: "1720156080000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 GMT+02:00"
  expect:
    value: "1720156080000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 Europe/Paris"
  expect:
    value: "1720156080000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 +0200"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 Z"
  expect:
    value: "1720163280000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 UTC"
  expect:
    value: "1720163280000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm zzzz\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 Pacific Standard Time"
  expect:
    value: "1720188480000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mmZ\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08-0330"
  expect:
    value: "1720175880000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mmZ\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08+03"
  expect:
    value: "1720152480000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mmZ\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08+03:30"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd HH:mmZ\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08Z"
  expect: failed
- expression: "${a:toDate(\"HH:mmX\"):toNumber()}"
  attributes:
    "a": "07:08+03:30"
  expect: failed
- expression: "${a:toDate(\"HH:mmX\"):toNumber()}"
  attributes:
    "a": "07:08+0330"
  expect:
    value: "13080000"
- expression: "${a:toDate(\"HH:mmX\"):toNumber()}"
  attributes:
    "a": "07:08z"
  expect:
    value: "25680000"
- expression: "${a:toDate(\"HH:mmX\"):toNumber()}"
  attributes:
    "a": "07:08+19"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "2024-03-10 02:30"
  expect:
    value: "1710055800000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "2024-11-03 01:30"
  expect:
    value: "1730611800000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "1850-01-01 00:00"
  expect:
    value: "-3786807838000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "2500-07-01 00:00"
  expect:
    value: "16740878400000"
- expression: "${a:toDate(\"YYYY-ww-EEE\"):toNumber()}"
  attributes:
    "a": "2025-01-Mon"
  expect:
    value: "1735516800000"
- expression: "${a:toDate(\"YYYY-ww-EEE\"):toNumber()}"
  attributes:
    "a": "2024-53-Sun"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM W EEE\"):toNumber()}"
  attributes:
    "a": "2024-03 1 Mon"
  expect:
    value: "1708905600000"
- expression: "${a:toDate(\"yyyy-MM F EEE\"):toNumber()}"
  attributes:
    "a": "2024-03 2 Tue"
  expect:
    value: "1710201600000"
- expression: "${a:toDate(\"yyyy-ww\"):toNumber()}"
  attributes:
    "a": "2024-10"
  expect:
    value: "1704067200000"
- expression: "${a:toDate(\"yyyy-MM-dd a\"):toNumber()}"
  attributes:
    "a": "2024-03-05 PM"
  expect:
    value: "1709661600000"
- expression: "${a:toDate(\"HH:mm a\"):toNumber()}"
  attributes:
    "a": "13:00 AM"
  expect: failed
- expression: "${a:toDate(\"HH:mm a\"):toNumber()}"
  attributes:
    "a": "01:00 PM"
  expect: failed
- expression: "${a:toDate(\"kk:mm\"):toNumber()}"
  attributes:
    "a": "24:10"
  expect:
    value: "600000"
- expression: "${a:toDate(\"HH:mm\"):toNumber()}"
  attributes:
    "a": "24:00"
  expect:
    value: "0"
- expression: "${a:toDate(\"yyyy-MM-dd G\"):toNumber()}"
  attributes:
    "a": "0044-03-15 BC"
  expect:
    value: "-63517824000000"
- expression: "${a:toDate(\"yyyy-DDD\"):toNumber()}"
  attributes:
    "a": "2023-366"
  expect: failed
- expression: "${a:toDate(\"MM-dd\"):toNumber()}"
  attributes:
    "a": "02-29"
  expect: failed
- expression: "${a:toDate(\"dd MMM yyyy\"):toNumber()}"
  attributes:
    "a": "05 3 2024"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"dd MMM yyyy\"):toNumber()}"
  attributes:
    "a": "05 M 2024"
  expect:
    value: "1714867200000"
- expression: "${a:toDate(\"dd MMM yyyy\"):toNumber()}"
  attributes:
    "a": "05  Mar 2024"
  expect: failed
- expression: "${a:toDate(\"ss.SSS\"):toNumber()}"
  attributes:
    "a": "01."
  expect:
    value: "1000"
- expression: "${a:toDate(\"ss.SSS\"):toNumber()}"
  attributes:
    "a": "01.5"
  expect:
    value: "1500"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "2024--3-05"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "2024- 3-05"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "0000-01-01"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "2024-02-30x"
  expect: failed
- expression: "${a:toDate(\"yyyy'T'HH\"):toNumber()}"
  attributes:
    "a": "2024t07"
  expect:
    value: "1704092400000"
- expression: "${a:toDate(\"yyyy-MM-dd h:mm B\"):toNumber()}"
  attributes:
    "a": "2024-03-05 3:00 in the afternoon"
  expect:
    value: "1709650800000"
- expression: "${a:toDate(\"g\"):toNumber()}"
  attributes:
    "a": "60374"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"A\"):toNumber()}"
  attributes:
    "a": "25689045"
  expect:
    value: "25689045"
- expression: "${a:toDate(\"yyyy-MM-dd ppH\"):toNumber()}"
  attributes:
    "a": "2024-03-05  7"
  expect:
    value: "1709622000000"
- expression: "${a:toDate(\"HH O\"):toNumber()}"
  attributes:
    "a": "07 GMT+5:30"
  expect:
    value: "5400000"
- expression: "${a:toDate(\"HH VV\"):toNumber()}"
  attributes:
    "a": "07 asia/tokyo"
  expect:
    value: "-7200000"
- expression: "${a:toDate(\"yyyy Q MM dd\"):toNumber()}"
  attributes:
    "a": "2024 2 03 05"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd[ HH][XXX]\"):toNumber()}"
  attributes:
    "a": "2024-03-05Z"
  expect:
    value: "1709596800000"
- expression: "${a:toInstant('yyyy-MM-dd HH','UTC')}"
  attributes:
    "a": "2024-03-05 07"
  expect:
    value: "2024-03-05T07:00:00Z"
- expression: "${a:toInstant('yyyy-MM-dd HH','UTC')}"
  attributes:
    "a": "+12024-03-05 07"
  expect:
    value: "+12024-03-05T07:00:00Z"
- expression: "${a:toInstant('yyyy-MM-dd HH','UTC')}"
  attributes:
    "a": "12024-03-05 07"
  expect: failed
- expression: "${a:toInstant('yyyy-MM-dd HH:mm VV','UTC')}"
  attributes:
    "a": "2024-03-05 07:08 Asia/Tokyo"
  expect:
    value: "2024-03-04T22:08:00Z"
- expression: "${a:toInstant('yyyy-MM-dd hh:mm','UTC')}"
  attributes:
    "a": "2024-03-05 07:08"
  expect: failed
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "2024-03-05t07:08z"
  expect:
    value: "2024-03-05 07:08:00.0"
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "2024-03-05T07:08:09+02"
  expect:
    value: "2024-03-05 05:08:09.0"
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "2024-03-05T07:08:09+0200"
  expect: failed
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "2024-03-05 07:08:09Z"
  expect: failed
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "2024-02-30T07:08:09Z"
  expect:
    value: "2024-02-29 07:08:09.0"
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "2016-12-31T23:59:60Z"
  expect:
    value: "2016-12-31 23:59:59.0"
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "2024-03-05T24:00:00Z"
  expect:
    value: "2024-03-06 00:00:00.0"
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "2024-03-05T07:08:09.Z"
  expect:
    value: "2024-03-05 07:08:09.0"
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "2024-03-05T07:08:09"
  expect: failed
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "Tue, 5 Mar 2024 07:08:09 GMT"
  expect:
    value: "2024-03-05 07:08:09.0"
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "5 mar 2024 07:08 -0500"
  expect:
    value: "2024-03-05 12:08:00.0"
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "Wed, 5 Mar 2024 07:08:09 GMT"
  expect: failed
- expression: "${a:formatInstant('yyyy-MM-dd HH:mm:ss.n','UTC')}"
  attributes:
    "a": "Tue, 5 Mar 2024 07:08:09 EST"
  expect: failed
- expression: "${a:toNumber():format(\"yyyyMM ddH-k:\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "-2314859377257"
  expect:
    value: "189608 2312-12:"
- expression: "${a:toNumber():format(\"yyyy-MM-dd'T'HH:mm:ssXXX\",\"America/Los_Angeles\")}"
  attributes:
    "a": "477149280159"
  expect:
    value: "1985-02-13T05:28:00-08:00"
- expression: "${a:toNumber():format(\"yyyy-MM ddDD XXX:\",\"America/Los_Angeles\")}"
  attributes:
    "a": "183458419107"
  expect:
    value: "1975-10 25298 -07:00:"
- expression: "${a:toNumber():format(\"O S Q-dd-k:\",\"UTC\")}"
  attributes:
    "a": "164457012670"
  expect:
    value: "GMT 6 1-19-10:"
- expression: "${a:toNumber():format(\"yyyyDDD\",\"America/Los_Angeles\")}"
  attributes:
    "a": "1824657047046"
  expect:
    value: "2027300"
- expression: "${a:toNumber():format(\"yyyyMM/dd/MMMM SSSSSS uyy:zzzz/\",\"Australia/Sydney\")}"
  attributes:
    "a": "1210866287290"
  expect:
    value: "200805/16/May 290000 200808:Australian Eastern Standard Time/"
- expression: "${a:toNumber():format(\"yyMMddHHmm\",\"Europe/London\")}"
  attributes:
    "a": "-1698001549574"
  expect:
    value: "1603120454"
- expression: "${a:toNumber():format(\"K \",\"Asia/Tokyo\")}"
  attributes:
    "a": "-2122052084453"
  expect:
    value: "2 "
- expression: "${a:toNumber():format(\"yyyy-MM-dd DD-y-\",\"America/New_York\")}"
  attributes:
    "a": "717353145269"
  expect:
    value: "1992-09-24 268-1992-"
- expression: "${a:toNumber():format(\"yyyyDDD\",\"Australia/Sydney\")}"
  attributes:
    "a": "1005595930225"
  expect:
    value: "2001317"
- expression: "${a:toNumber():format(\"YYYY MMM-k zzzz\",\"GMT+3\")}"
  attributes:
    "a": "847924548528"
  expect:
    value: "1996 Nov-1 GMT+03:00"
- expression: "${a:toNumber():format(\"yyyy MM/dd:EEEE:DDm:ZZZZ\",\"Europe/Berlin\")}"
  attributes:
    "a": "776847680386"
  expect:
    value: "1994 08/14:Sunday:2261:GMT+02:00"
- expression: "${a:toNumber():format(\"YYYY uuuu/DD:dA/\",\"UTC\")}"
  attributes:
    "a": "1962535353560"
  expect:
    value: "2032 2032/70:1045753560/"
- expression: "${a:toNumber():format(\"GGGG-S-B:\",\"Australia/Sydney\")}"
  attributes:
    "a": "5232955245"
  expect:
    value: "Anno Domini-2-at night:"
- expression: "${a:toNumber():format(\"GGGG-B/QQQ-D/\",\"GMT+3\")}"
  attributes:
    "a": "5983456232"
  expect: {value: Anno Domini-in the morning/Q1-70/}
- expression: "${a:toNumber():format(\"yyyyMMddHHmmss\",\"Australia/Sydney\")}"
  attributes:
    "a": "128865559755925"
  expect:
    value: "60530802224915"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmss\",\"Europe/London\")}"
  attributes:
    "a": "-432348613331"
  expect:
    value: "19560419230946"
- expression: "${a:toNumber():format(\"VV\",\"GMT+3\")}"
  attributes:
    "a": "1375013664386"
  expect:
    value: "GMT+03:00"
- expression: "${a:toNumber():format(\"LL \",\"UTC\")}"
  attributes:
    "a": "-2567186434214"
  expect:
    value: "08 "
- expression: "${a:toNumber():format(\"yyyy:MM:dd MMMM:\",\"America/New_York\")}"
  attributes:
    "a": "364895542544"
  expect:
    value: "1981:07:25 July:"
- expression: "${a:toNumber():format(\"yyyy MMdd:VV \",\"Europe/London\")}"
  attributes:
    "a": "1702682865014"
  expect:
    value: "2023 1215:Europe/London "
- expression: "${a:toNumber():format(\"M/d/yyyy h:mm a\",\"Europe/London\")}"
  attributes:
    "a": "571822019029"
  expect:
    value: "2/14/1988 7:26 AM"
- expression: "${a:toNumber():format(\"c zzzzMMM:XX-D \",\"Australia/Sydney\")}"
  attributes:
    "a": "1113990410396"
  expect:
    value: "4 Australian Eastern Standard TimeApr:+1000-110 "
- expression: "${a:toNumber():format(\"yyyy:MM:ddQQQ/g/\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "1750649774253"
  expect:
    value: "2025:06:23Q2/60849/"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmssSSS\",\"Europe/Berlin\")}"
  attributes:
    "a": "1958842034577"
  expect:
    value: "20320127194714577"
- expression: "${a:toNumber():format(\"m-hh \",\"Europe/London\")}"
  attributes:
    "a": "874393242357"
  expect:
    value: "0-08 "
- expression: "${a:toNumber():format(\"s/D DDD/MM/YY \",\"Asia/Kolkata\")}"
  attributes:
    "a": "-2405640457955"
  expect:
    value: "32/281 281/10/93 "
- expression: "${a:toNumber():format(\"yyyy MM-ddx \",\"UTC\")}"
  attributes:
    "a": "377974025037"
  expect:
    value: "1981 12-23+00 "
- expression: "${a:toNumber():format(\"MMMMM \",\"Australia/Sydney\")}"
  attributes:
    "a": "1958369925752"
  expect: {value: 'J '}
- expression: "${a:toNumber():format(\"yyyy/MM dd s g x-d-\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "1179151375544"
  expect:
    value: "2007/05 14 55 54234 -03-14-"
- expression: "${a:toNumber():format(\"yyyyDDD\",\"UTC\")}"
  attributes:
    "a": "764774858442"
  expect:
    value: "1994086"
- expression: "${a:toNumber():format(\"yyyy-MM-dd'T'HH:mm:ssXXX\",\"Australia/Sydney\")}"
  attributes:
    "a": "1140762078517"
  expect:
    value: "2006-02-24T17:21:18+11:00"
- expression: "${a:toNumber():format(\"M/zzzz yyyy:uuuu EEEE-\",\"America/New_York\")}"
  attributes:
    "a": "693563072084"
  expect:
    value: "12/Eastern Standard Time 1991:1991 Tuesday-"
- expression: "${a:toNumber():format(\"dd:z/DDD-d LL\",\"GMT+3\")}"
  attributes:
    "a": "1887609742351"
  expect:
    value: "25:GMT+03:00/298-25 10"
- expression: "${a:toNumber():format(\"yyyy MMdd H:XX w a/VV \",\"Asia/Tokyo\")}"
  attributes:
    "a": "268077414880"
  expect:
    value: "1978 0701 2:+0900 26 AM/Asia/Tokyo "
- expression: "${a:toNumber():format(\"yyyy/MMdd z/\",\"Asia/Tokyo\")}"
  attributes:
    "a": "394660297150"
  expect:
    value: "1982/0705 JST/"
- expression: "${a:toNumber():format(\"LL A/hh DDD-d\",\"America/Los_Angeles\")}"
  attributes:
    "a": "1972909479664"
  expect:
    value: "07 26679664/07 190-8"
- expression: "${a:toNumber():format(\"MMM d HH:mm:ss\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "1316371998134"
  expect:
    value: "Sep 18 15:53:18"
- expression: "${a:toNumber():format(\"Xc\",\"America/Los_Angeles\")}"
  attributes:
    "a": "561249880819"
  expect:
    value: "-074"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmss\",\"Asia/Tokyo\")}"
  attributes:
    "a": "130969414154"
  expect:
    value: "19740225052334"
- expression: "${a:toNumber():format(\"yyyyMM:dd:Y w MMMMM D \",\"Asia/Kolkata\")}"
  attributes:
    "a": "1746147307225"
  expect:
    value: "202505:02:2025 18 M 122 "
- expression: "${a:toNumber():format(\"yyyy MM dd:EEEEdd/\",\"America/Los_Angeles\")}"
  attributes:
    "a": "1157548837521"
  expect:
    value: "2006 09 06:Wednesday06/"
- expression: "${a:toNumber():format(\"yyyy MM dd-Z/uuuu/G ee \",\"America/New_York\")}"
  attributes:
    "a": "249820244805754"
  expect:
    value: "9886 06 27--0400/9886/AD 01 "
- expression: "${a:toNumber():format(\"yyyy-MMdd/Z:G yy:\",\"America/Los_Angeles\")}"
  attributes:
    "a": "1035213361046"
  expect:
    value: "2002-1021/-0700:AD 02:"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmssSSS\",\"America/Los_Angeles\")}"
  attributes:
    "a": "1177612886097"
  expect:
    value: "20070426114126097"
- expression: "${a:toNumber():format(\"yyyy-MM-dd'T'HH:mm:ssXXX\",\"UTC\")}"
  attributes:
    "a": "568796696962"
  expect:
    value: "1988-01-10T07:04:56Z"
- expression: "${a:toNumber():format(\"yyyy MM dd a e/mm/\",\"America/New_York\")}"
  attributes:
    "a": "-252220248934"
  expect:
    value: "1962 01 03 PM 4/49/"
- expression: "${a:toNumber():format(\"ee E:\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1806795671524"
  expect:
    value: "01 Sun:"
- expression: "${a:toNumber():format(\"O-\",\"Australia/Sydney\")}"
  attributes:
    "a": "808243359441"
  expect:
    value: "GMT+10-"
- expression: "${a:toNumber():format(\"yyyy:MM/dd G:ZZZZ-\",\"America/New_York\")}"
  attributes:
    "a": "1173964948229"
  expect:
    value: "2007:03/15 AD:GMT-04:00-"
- expression: "${a:toNumber():format(\"yyyy-MM-dd'T'HH:mm:ssXXX\",\"America/Los_Angeles\")}"
  attributes:
    "a": "885980816556"
  expect:
    value: "1998-01-28T01:46:56-08:00"
- expression: "${a:toNumber():format(\"ee/k-d \",\"Europe/Berlin\")}"
  attributes:
    "a": "857607394699"
  expect:
    value: "05/1-6 "
- expression: "${a:toNumber():format(\"yyyy-MMdd:YYYY/\",\"Australia/Sydney\")}"
  attributes:
    "a": "711562561148"
  expect:
    value: "1992-0720:1992/"
- expression: "${a:toNumber():format(\"yyyy:MM:dd EEEE hh:MMMMM u/XXX-\",\"America/Los_Angeles\")}"
  attributes:
    "a": "103189059893"
  expect:
    value: "1973:04:08 Sunday 11:A 1973/-08:00-"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmss\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "1505239442285"
  expect:
    value: "20170912150402"
- expression: "${a:toNumber():format(\"yy/Z-\",\"Asia/Tokyo\")}"
  attributes:
    "a": "178300033638072"
  expect:
    value: "20/+0900-"
- expression: "${a:toNumber():format(\"yyyy/MM:dd:Z \",\"America/Sao_Paulo\")}"
  attributes:
    "a": "850535368347"
  expect:
    value: "1996/12:14:-0200 "
- expression: "${a:toNumber():format(\"yyyyMMddHHmmss\",\"Europe/Berlin\")}"
  attributes:
    "a": "-152392818434"
  expect:
    value: "19650304053941"
- expression: "${a:toNumber():format(\"s:H mm:\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "1858320659173"
  expect:
    value: "59:5 10:"
- expression: "${a:toNumber():format(\"yyyy:MM/dd ww/g \",\"America/New_York\")}"
  attributes:
    "a": "90524028748"
  expect:
    value: "1972:11/13 47/41634 "
- expression: "${a:toDate(\"yyyy-MM-dd'T'HH:mm:ssXXX\",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "1988-04-12T07:53:18+02:00"
  expect:
    value: "576827598000"
- expression: "${a:toInstant(\"M/d/yyyy h:mm a\",\"UTC\")}"
  attributes:
    "a": "7/25/1962 4:22 AM"
  expect:
    value: "1962-07-25T04:22:00Z"
- expression: "${a:toDate(\"dd/MMM/yyyy:HH:mm:ss Z\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "04/Jul/2021:08:48:32 -0400"
  expect:
    value: "1625402912000"
- expression: "${a:toInstant(\"hh/z-m ssSSS\",\"Europe/Berlin\")}"
  attributes:
    "a": "10/CET-38 25160"
  expect: failed
- expression: "${a:toInstant(\"yyyy-MM-dd/YYhh m/\",\"UTC\")}"
  attributes:
    "a": "2019-12-14/0905 18/"
  expect: failed
- expression: "${a:toDate(\"yyyyMM-ddXXw \",\"GMT+3\"):toNumber()}"
  attributes:
    "a": "199510-11+030041 "
  expect: failed
- expression: "${a:toInstant(\"yyyyMM dd/YYYY/HH \",\"America/New_York\")}"
  attributes:
    "a": "199312 16/1993/21 "
  expect:
    value: "1993-12-17T02:00:00Z"
- expression: "${a:toDate(\"O m-Q \",\"Australia/Sydney\"):toNumber()}"
  attributes:
    "a": "GMT+11 22-4 "
  expect:
    value: "-38280000"
- expression: "${a:toDate(\"Q VV-SSSSSS-yyyy:DDD/\",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "3 Europe/Berlin-904000-2013:199/"
  expect:
    value: "1374098400000"
- expression: "${a:toDate(\"EEE, dd MMM yyyy HH:mm:ss z\",\"Australia/Sydney\"):toNumber()}"
  attributes:
    "a": "Fri, 06 Mar 1981 06:36:39 AEST"
  expect:
    value: "352672599000"
- expression: "${a:toDate(\"dd/MMM/yyyy:HH:mm:ss Z\",\"America/Sao_Paulo\"):toNumber()}"
  attributes:
    "a": "08/Apr/9619:19:30:20 -0300"
  expect:
    value: "241387597820000"
- expression: "${a:toInstant(\"yyyyMMddHHmmss\",\"Europe/London\")}"
  attributes:
    "a": "19890920232658"
  expect:
    value: "1989-09-20T22:26:58Z"
- expression: "${a:toDate(\"yyyy MM:dd-MMMM:\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "1943 01:24-January:"
  expect:
    value: "-850122000000"
- expression: "${a:toInstant(\"GGGG:u \",\"America/New_York\")}"
  attributes:
    "a": "Anno Domin :1985 "
  expect: failed
- expression: "${a:toInstant(\"yyyy-MMdd:YYYY/\",\"Australia/Sydney\")}"
  attributes:
    "a": "1992-0720:1992/"
  expect: failed
- expression: "${a:toDate(\"yyyy:MM-ddDD c/\",\"UTC\"):toNumber()}"
  attributes:
    "a": "1981:07-23204 5/"
  expect:
    value: "364694400000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm:ss.SSS\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "2008-03-05 23:32:09.090"
  expect:
    value: "1204777929090"
- expression: "${a:toDate(\"XXX/u YYYY-\",\"GMT+3\"):toNumber()}"
  attributes:
    "a": "+03:00/1971 1971-"
  expect:
    value: "31525200000"
- expression: "${a:toInstant(\"YYYYz:B:XXX-\",\"UTC\")}"
  attributes:
    "a": "20080UTC:in the morning:Z-"
  expect: failed
- expression: "${a:toDate(\"yyyy/MM/dd F \",\"UTC\"):toNumber()}"
  attributes:
    "a": "1968/04/20 3 "
  expect:
    value: "-53654400000"
- expression: "${a:toInstant(\"yyyyMMddHHmmssSSS\",\"Australia/Sydney\")}"
  attributes:
    "a": "20190112124512-82"
  expect: failed
- expression: "${a:toInstant(\"O-\",\"Australia/Sydney\")}"
  attributes:
    "a": "GMT+10-"
  expect: failed
- expression: "${a:toDate(\"yyyy MM-dd/ZZZZ-e \",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "1987 04-27/GMT+02:00-2 "
  expect:
    value: "546472800000"
- expression: "${a:toDate(\"yyyy-MM dd:Y/YY/O/\",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "1995-05 09:1995/95/GMT+2/"
  expect: failed
- expression: "${a:toDate(\"yyyy/MM-ddB/\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "2028/05-12in the afternoon/"
  expect:
    value: "1841724000000"
- expression: "${a:toDate(\"GF:ZZZZGGGG/k \",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "AD1:G-T+02:00Anno Domini/5 "
  expect: failed
- expression: "${a:toInstant(\"MMMMM ee:hh DD/YY \",\"Australia/Sydney\")}"
  attributes:
    "a": "D 03:02 356/70 "
  expect: failed
- expression: "${a:toDate(\"EEE, dd MMM yyyy HH:mm:ss z\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "Wed, 05 Jul 2028 03:33:04 EDT"
  expect:
    value: "1846395184000"
- expression: "${a:toDate(\"yyyyMMddHHmmss\",\"GMT+3\"):toNumber()}"
  attributes:
    "a": "18981012094214"
  expect:
    value: "-2247499066000"
- expression: "${a:toDate(\"m:\",\"America/Los_Angeles\"):toNumber()}"
  attributes:
    "a": "31:"
  expect:
    value: "30660000"
- expression: "${a:toDate(\"yyyyMMddHHmmssSSS\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "20001212124238890"
  expect:
    value: "976592558890"
- expression: "${a:toDate(\"Z ee-GGGG-\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "-0500 04-Anno Domini-"
  expect:
    value: "18000000"
- expression: "${a:toInstant(\"yyyyMMddHHmmss\",\"Europe/London\")}"
  attributes:
    "a": "20220805061805"
  expect:
    value: "2022-08-05T05:18:05Z"
- expression: "${a:toInstant(\"c:\",\"Asia/Tokyo\")}"
  attributes:
    "a": "4:"
  expect: failed
- expression: "${a:toDate(\"yyMMddHHmm\",\"Asia/Kolkata\"):toNumber()}"
  attributes:
    "a": "310909025-"
  expect: failed
- expression: "${a:toDate(\"yyyyMM dd-B \",\"America/Los_Angeles\"):toNumber()}"
  attributes:
    "a": "197306 09-in the mor1ing "
  expect: failed
- expression: "${a:toInstant(\"DDD:uuuun/\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "316:2026137000000/"
  expect: failed
- expression: "${a:toDate(\"e/GGGGM/G/\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "4/Anno Domi9ni9/AD/"
  expect: failed
- expression: "${a:toDate(\"yyyy:MM-dd c-m/Q \",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "2006:11-30 5-55/4 "
  expect:
    value: "1164815700000"
- expression: "${a:toDate(\"yyyy MMdd/D \",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "2008 0522/143 "
  expect:
    value: "1211410800000"
- expression: "${a:toInstant(\"O\",\"America/Sao_Paulo\")}"
  attributes:
    "a": GMT-2
  expect: failed
- expression: "${a:toDate(\"MMM d HH:mm:ss\",\"America/Sao_Paulo\"):toNumber()}"
  attributes:
    "a": "Aug 91 02:59:57"
  expect: failed
- expression: "${a:toDate(\"yyyy:MM-ddDD c/\",\"UTC\"):toNumber()}"
  attributes:
    "a": "1981:0 7-23204 5/"
  expect: failed
- expression: "${a:toDate(\"yyyyMMddHHmmss\",\"Asia/Kolkata\"):toNumber()}"
  attributes:
    "a": "19980105142244"
  expect:
    value: "883990364000"
- expression: "${a:toDate(\"yyMMddHHmm\",\"GMT+3\"):toNumber()}"
  attributes:
    "a": "23007230014"
  expect:
    value: "-54891571560000"
- expression: "${a:toInstant(\"MMM d HH:mm:ss\",\"Asia/Kolkata\")}"
  attributes:
    "a": "Nov 28 11:40:02"
  expect: failed
- expression: "${a:toInstant(\"yyyy-MM-dd HH:mm:ss.SSS\",\"GMT+3\")}"
  attributes:
    "a": "1988-09-26 01:00 14.334"
  expect: failed
- expression: "${a:toInstant(\"y/g Z/\",\"Europe/London\")}"
  attributes:
    "a": "1979/44159 +0100/"
  expect: failed
- expression: "${a:toInstant(\"yyyy/MM/dd:Y-xxxxx ww-W\",\"America/Los_Angeles\")}"
  attributes:
    "a": "2021/08/17:2021--07:00 34-3"
  expect: failed
- expression: "${a:toDate(\"yyyyMM dd:YYYY \",\"Australia/Sydney\"):toNumber()}"
  attributes:
    "a": "199502 906:1995 "
  expect: failed
- expression: "${a:toInstant(\"EEE, dd MMM yyyy HH:mm:ss z\",\"GMT+3\")}"
  attributes:
    "a": "Thu, 09 Apr 2026 11:34:21 GMT+03:00"
  expect:
    value: "2026-04-09T08:34:21Z"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm:ss.SSS\",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "19931-09-20 23:00:19.508"
  expect:
    value: "566817080419508"
- expression: "${a:toInstant(\"yyyy/MM ddYYYY-EEEE A ZZZZ \",\"UTC\")}"
  attributes:
    "a": "0349/09 170349-Saturday 70420450 GMT "
  expect:
    value: "0349-09-17T19:33:40.450Z"
- expression: "${a:toDate(\"yyyy:MM/dd:xSSSy XXX\",\"Asia/Kolkata\"):toNumber()}"
  attributes:
    "a": "2030:01/30:+05309622030 +05:30"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM dd mm:s Y-hy \",\"UTC\"):toNumber()}"
  attributes:
    "a": "2000-00 23 42:53 2000-62000 "
  expect: failed
- expression: "${a:toDate(\"yyyy MM dd/yyyy:d/XXs/\",\"UTC\"):toNumber()}"
  attributes:
    "a": "4414 10 14/4419:14/Z52/"
  expect: failed
- expression: "${a:toInstant(\"DDD-\",\"UTC\")}"
  attributes:
    "a": "096-"
  expect: failed
- expression: "${a:toDate(\"X nZ:x:\",\"America/Sao_Paulo\"):toNumber()}"
  attributes:
    "a": "-03 187000000-0300:-03:"
  expect:
    value: "10800000"
- expression: "${a:toInstant(\"M/d/yyyy h:mm a\",\"America/Los_Angeles\")}"
  attributes:
    "a": "3/9/1988 8:29 AM"
  expect:
    value: "1988-03-09T16:29:00Z"
- expression: "${a:toDate(\"yyyy/MM/ddS ZZZZ \",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "198412/277 GMT+09:00 "
  expect: failed
