nifi: "1.28.1"
cases:
- expression: "${a:toDate(\"yyyyMMdd\"):toNumber()}"
  attributes:
    "a": "2024035"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"yyyyMMdd\"):toNumber()}"
  attributes:
    "a": "202403051"
  expect:
    value: "1713571200000"
- expression: "${a:toDate(\"yyyyMMdd\"):toNumber()}"
  attributes:
    "a": "+20240305"
  expect: failed
- expression: "${a:toDate(\"yyyyMMdd\"):toNumber()}"
  attributes:
    "a": "120240305"
  expect:
    value: "-24106377600000"
- expression: "${a:toDate(\"yyMMdd\"):toNumber()}"
  attributes:
    "a": "240305"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"yyMMdd\"):toNumber()}"
  attributes:
    "a": "20240305"
  expect:
    value: "1664582400000"
- expression: "${a:toDate(\"dMyyyy\"):toNumber()}"
  attributes:
    "a": "532024"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"dMyyyy\"):toNumber()}"
  attributes:
    "a": "15122024"
  expect:
    value: "3788548761600000"
- expression: "${a:toDate(\"HHmm\"):toNumber()}"
  attributes:
    "a": "708"
  expect:
    value: "252480000"
- expression: "${a:toDate(\"HHmm\"):toNumber()}"
  attributes:
    "a": "0708"
  expect:
    value: "25680000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 EST"
  expect:
    value: "1720181280000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-01-05 07:08 PDT"
  expect:
    value: "1704463680000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 cet"
  expect:
    value: "1720159680000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 GMT+02:00"
  expect:
    value: "1720156080000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 Europe/Paris"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 +0200"
  expect:
    value: "1720156080000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 Z"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm z\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 UTC"
  expect:
    value: "1720163280000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm zzzz\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08 Pacific Standard Time"
  expect:
    value: "1720192080000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mmZ\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08-0330"
  expect:
    value: "1720175880000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mmZ\"):toNumber()}"
  attributes:
    "a": "2024-07-05 07:08+03"
  expect: failed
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
  expect:
    value: "14880000"
- expression: "${a:toDate(\"HH:mmX\"):toNumber()}"
  attributes:
    "a": "07:08+0330"
  expect:
    value: "14880000"
- expression: "${a:toDate(\"HH:mmX\"):toNumber()}"
  attributes:
    "a": "07:08z"
  expect: failed
- expression: "${a:toDate(\"HH:mmX\"):toNumber()}"
  attributes:
    "a": "07:08+19"
  expect:
    value: "-42720000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "2024-03-10 02:30"
  expect:
    value: "1710055800000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "2024-11-03 01:30"
  expect:
    value: "1730615400000"
- expression: "${a:toDate(\"yyyy-MM-dd HH:mm\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "1850-01-01 00:00"
  expect:
    value: "-3786807600000"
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
  expect:
    value: "1735430400000"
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
    value: "1709424000000"
- expression: "${a:toDate(\"yyyy-MM-dd a\"):toNumber()}"
  attributes:
    "a": "2024-03-05 PM"
  expect:
    value: "1709640000000"
- expression: "${a:toDate(\"HH:mm a\"):toNumber()}"
  attributes:
    "a": "13:00 AM"
  expect:
    value: "46800000"
- expression: "${a:toDate(\"HH:mm a\"):toNumber()}"
  attributes:
    "a": "01:00 PM"
  expect:
    value: "3600000"
- expression: "${a:toDate(\"kk:mm\"):toNumber()}"
  attributes:
    "a": "24:10"
  expect:
    value: "600000"
- expression: "${a:toDate(\"HH:mm\"):toNumber()}"
  attributes:
    "a": "24:00"
  expect:
    value: "86400000"
- expression: "${a:toDate(\"yyyy-MM-dd G\"):toNumber()}"
  attributes:
    "a": "0044-03-15 BC"
  expect:
    value: "-63517996800000"
- expression: "${a:toDate(\"yyyy-DDD\"):toNumber()}"
  attributes:
    "a": "2023-366"
  expect:
    value: "1704067200000"
- expression: "${a:toDate(\"MM-dd\"):toNumber()}"
  attributes:
    "a": "02-29"
  expect:
    value: "5097600000"
- expression: "${a:toDate(\"dd MMM yyyy\"):toNumber()}"
  attributes:
    "a": "05 3 2024"
  expect: failed
- expression: "${a:toDate(\"dd MMM yyyy\"):toNumber()}"
  attributes:
    "a": "05 M 2024"
  expect: failed
- expression: "${a:toDate(\"dd MMM yyyy\"):toNumber()}"
  attributes:
    "a": "05  Mar 2024"
  expect: failed
- expression: "${a:toDate(\"ss.SSS\"):toNumber()}"
  attributes:
    "a": "01."
  expect: failed
- expression: "${a:toDate(\"ss.SSS\"):toNumber()}"
  attributes:
    "a": "01.5"
  expect:
    value: "1005"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "2024--3-05"
  expect:
    value: "1693872000000"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "2024- 3-05"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "0000-01-01"
  expect:
    value: "-62167392000000"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "2024-02-30x"
  expect:
    value: "1709251200000"
- expression: "${a:toDate(\"yyyy'T'HH\"):toNumber()}"
  attributes:
    "a": "2024t07"
  expect: failed
- expression: "${a:format(\"G GGGG y yy yyy YYYY\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect: {value: AD AD 2024 24 2024 2024}
- expression: "${a:format(\"u E EEEE F W w D\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "2 Tue Tuesday 1 2 10 65"
- expression: "${a:format(\"S SS SSSS\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "45 45 0045"
- expression: "${a:format(\"a aaaa h K k\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect: {value: PM PM 12 0 12}
- expression: "${a:format(\"MMMMM LLL ddd\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect: {value: March Mar 005}
- expression: "${a:format(\"z zzzz Z ZZZZZ X XX XXX\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "IST India Standard Time +0530 +0530 +05 +0530 +05:30"
- expression: "${a:format(\"XXXX\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect: failed
- expression: "${a:format(\"[yyyy] {#}\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "[2024] {#}"
- expression: "${a:format(\"''''yy\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "''24"
- expression: "${a:format(\"n\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect: failed
- expression: "${a:format(\"VV\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1709622489045"
  expect: failed
- expression: "${a:format('HH:mm z','PST')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "02:46 PDT"
- expression: "${a:format('HH:mm z','EST')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "04:46 EST"
- expression: "${a:format('HH:mm z','IST')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "15:16 IST"
- expression: "${a:format('HH:mm z','GMT+5')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "14:46 GMT+05:00"
- expression: "${a:format('HH:mm z','GMT-0330')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "06:16 GMT-03:30"
- expression: "${a:format('HH:mm z','GMT+5:3')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "09:46 GMT"
- expression: "${a:format('HH:mm z','UTC+1')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "09:46 GMT"
- expression: "${a:format('HH:mm z','+01:00')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "09:46 GMT"
- expression: "${a:format('HH:mm z','Nowhere')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "09:46 GMT"
- expression: "${a:format('HH:mm z','')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "09:46 GMT"
- expression: "${a:format('HH:mm z','europe/paris')}"
  attributes:
    "a": "1720000000000"
  expect:
    value: "09:46 GMT"
- expression: "${a:toNumber():format('G yyyy-MM-dd HH:mm Z','Europe/Paris')}"
  attributes:
    "a": "-12219292800001"
  expect:
    value: "AD 1582-10-15 00:59 +0100"
- expression: "${a:toNumber():format('G yyyy-MM-dd HH:mm Z','Europe/Paris')}"
  attributes:
    "a": "-62135596800001"
  expect:
    value: "AD 0001-01-03 00:59 +0100"
- expression: "${a:toNumber():format('G yyyy-MM-dd HH:mm Z','Europe/Paris')}"
  attributes:
    "a": "-2000000000000"
  expect:
    value: "AD 1906-08-16 20:36 +0009"
- expression: "${a:toNumber():format('G yyyy-MM-dd HH:mm Z','Europe/Paris')}"
  attributes:
    "a": "253402300800000"
  expect:
    value: "AD 10000-01-01 01:00 +0100"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "2024-13-32"
  expect:
    value: "1738368000000"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "2024-00-00"
  expect:
    value: "1701302400000"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "1582-10-10"
  expect:
    value: "-12218860800000"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": "24-03-05"
  expect:
    value: "-61404480000000"
- expression: "${a:toDate(\"yyyy-MM-dd\"):toNumber()}"
  attributes:
    "a": ""
  expect: failed
- expression: "${a:toDate(\"dd/MM/yy\"):toNumber()}"
  attributes:
    "a": "05/03/99"
  expect:
    value: "920592000000"
- expression: "${a:toDate(\"dd/MM/yy\"):toNumber()}"
  attributes:
    "a": "05/03/24"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"dd/MM/yy\"):toNumber()}"
  attributes:
    "a": "05/03/5"
  expect:
    value: "-62004096000000"
- expression: "${a:toDate(\"dd/MM/yy\"):toNumber()}"
  attributes:
    "a": "05/03/124"
  expect:
    value: "-58248720000000"
- expression: "${a:toDate(\"yyyy-MM-dd hh:mm\"):toNumber()}"
  attributes:
    "a": "2024-03-05 12:30"
  expect:
    value: "1709598600000"
- expression: "${a:toDate(\"yyyy-MM-dd hh:mm\"):toNumber()}"
  attributes:
    "a": "2024-03-05 15:30"
  expect:
    value: "1709652600000"
- expression: "${a:toDate(\"ss.SSSSSS\"):toNumber()}"
  attributes:
    "a": "01.123456"
  expect:
    value: "124456"
- expression: "${a:toDate(\"EEE dd MMM yyyy\"):toNumber()}"
  attributes:
    "a": Fri 05 Mar 2024
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"yyyy-MM EEE\"):toNumber()}"
  attributes:
    "a": "2024-03 Tue"
  expect:
    value: "1709596800000"
- expression: "${a:toDate(\"YYYY-MM-dd\"):toNumber()}"
  attributes:
    "a": "2024-03-05"
  expect:
    value: "1703980800000"
- expression: "${a:toDate(\"yyyy-MM-DD\"):toNumber()}"
  attributes:
    "a": "2024-03-05"
  expect:
    value: "1704412800000"
- expression: "${a:toDate(\"bogus\"):toNumber()}"
  attributes:
    "a": "x"
  expect: failed
- expression: "${a:toDate(\"bogus\"):toNumber()}"
  expect:
    value: ""
- expression: "${a:isEmpty()}"
  attributes:
    "a": " "
  expect: {value: 'false'}
- expression: "${a:isEmpty()}"
  attributes:
    "a": "\x01"
  expect: {value: 'true'}
- expression: "${unique}"
  attributes:
    unique: "u"
  expect:
    value: "u"
- expression: "${a:format('yyyy-MM-dd HH')}"
  attributes:
    "a": "2024/02/30 07:08:09"
  expect:
    value: "2024-03-01 07"
- expression: "${a:format('yyyy-MM-dd HH')}"
  attributes:
    "a": "Mon Jul 02 07:08:09 PST 2024"
  expect:
    value: "2024-07-02 15"
- expression: "${a:formatInstant('u S','UTC')}"
  attributes:
    "a": "1709622489045"
  expect:
    value: "2024 0"
- expression: "${a:toNumber():format(\"HH \",\"UTC\")}"
  attributes:
    "a": "119762363036"
  expect:
    value: "03 "
- expression: "${a:toNumber():format(\"yyyy MM dd Z/mm s:HH k \",\"Europe/Berlin\")}"
  attributes:
    "a": "531110838549"
  expect:
    value: "1986 10 31 +0100/47 18:03 3 "
- expression: "${a:toNumber():format(\"EEE, dd MMM yyyy HH:mm:ss z\",\"Australia/Sydney\")}"
  attributes:
    "a": "1267353156658"
  expect:
    value: "Sun, 28 Feb 2010 21:32:36 AEDT"
- expression: "${a:toNumber():format(\"yyyy:MM-dd:XX \",\"Asia/Kolkata\")}"
  attributes:
    "a": "1006650156079"
  expect:
    value: "2001:11-25:+0530 "
- expression: "${a:toNumber():format(\"yy-a-ww/S/\",\"UTC\")}"
  attributes:
    "a": "178045358481735"
  expect:
    value: "12-AM-02/735/"
- expression: "${a:toNumber():format(\"yyyyMM/dd Y HHh/M/z/\",\"Asia/Tokyo\")}"
  attributes:
    "a": "1337502553829"
  expect:
    value: "201205/20 2012 175/5/JST/"
- expression: "${a:toNumber():format(\"yyyy-MM-dd HH:mm:ss.SSS\",\"UTC\")}"
  attributes:
    "a": "1794858431766"
  expect:
    value: "2026-11-16 19:47:11.766"
- expression: "${a:toNumber():format(\"XX E/yyyy s:h-\",\"Asia/Kolkata\")}"
  attributes:
    "a": "-2634791168154"
  expect:
    value: "+0530 Sun/1886 51:11-"
- expression: "${a:toNumber():format(\"z/YYYY:s h u/\",\"Asia/Tokyo\")}"
  attributes:
    "a": "1165939009703"
  expect:
    value: "JST/2006:49 12 3/"
- expression: "${a:toNumber():format(\"yyyy/MMdd mmEEEE \",\"Asia/Tokyo\")}"
  attributes:
    "a": "1724831100109"
  expect:
    value: "2024/0828 45Wednesday "
- expression: "${a:toNumber():format(\"yyyy:MMdd-hh/w S \",\"America/New_York\")}"
  attributes:
    "a": "1480447650420"
  expect:
    value: "2016:1129-02/49 420 "
- expression: "${a:toNumber():format(\"s\",\"Europe/Berlin\")}"
  attributes:
    "a": "841944950921"
  expect:
    value: "50"
- expression: "${a:toNumber():format(\"u:ddE:d:\",\"UTC\")}"
  attributes:
    "a": "1066866755720"
  expect:
    value: "3:22Wed:22:"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmssSSS\",\"Australia/Sydney\")}"
  attributes:
    "a": "1010814003901"
  expect:
    value: "20020112164003901"
- expression: "${a:toNumber():format(\"M/d/yyyy h:mm a\",\"UTC\")}"
  attributes:
    "a": "1941121832272"
  expect:
    value: "7/6/2031 4:30 PM"
- expression: "${a:toNumber():format(\"dd k zzzz \",\"Australia/Sydney\")}"
  attributes:
    "a": "1881849130105"
  expect:
    value: "20 1 Australian Eastern Standard Time "
- expression: "${a:toNumber():format(\"W/SSS/\",\"America/New_York\")}"
  attributes:
    "a": "-93375475088775"
  expect:
    value: "4/225/"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmss\",\"America/Los_Angeles\")}"
  attributes:
    "a": "661539208436"
  expect:
    value: "19901218085328"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmssSSS\",\"GMT+3\")}"
  attributes:
    "a": "564699532833"
  expect:
    value: "19871123235852833"
- expression: "${a:toNumber():format(\"M \",\"Asia/Kolkata\")}"
  attributes:
    "a": "403985270702"
  expect:
    value: "10 "
- expression: "${a:toNumber():format(\"yyMMddHHmm\",\"Asia/Kolkata\")}"
  attributes:
    "a": "1171293028866"
  expect:
    value: "0702122040"
- expression: "${a:toNumber():format(\"m a ssF hh/\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "934098525634"
  expect:
    value: "48 AM 452 04/"
- expression: "${a:toNumber():format(\"yyyy/MM dd-s:\",\"Europe/London\")}"
  attributes:
    "a": "170583109506"
  expect:
    value: "1975/05 29-49:"
- expression: "${a:toNumber():format(\"yyyy-m-ww/\",\"GMT+3\")}"
  attributes:
    "a": "773760251834"
  expect:
    value: "1994-24-28/"
- expression: "${a:toNumber():format(\"X:Y-\",\"Australia/Sydney\")}"
  attributes:
    "a": "1463235981008"
  expect:
    value: "+10:2016-"
- expression: "${a:toNumber():format(\"Y \",\"Asia/Tokyo\")}"
  attributes:
    "a": "402189673872"
  expect:
    value: "1982 "
- expression: "${a:toNumber():format(\"yyyyMMddHHmmssSSS\",\"America/Los_Angeles\")}"
  attributes:
    "a": "500385169291"
  expect:
    value: "19851109035249291"
- expression: "${a:toNumber():format(\"EEE, dd MMM yyyy HH:mm:ss z\",\"Asia/Tokyo\")}"
  attributes:
    "a": "187592779874449"
  expect:
    value: "Sat, 01 Aug 7914 02:31:14 JST"
- expression: "${a:toNumber():format(\"yyyyMM:dd:XXX:E/k XXX\",\"America/Los_Angeles\")}"
  attributes:
    "a": "1176049870494"
  expect:
    value: "200704:08:-07:00:Sun/9 -07:00"
- expression: "${a:toNumber():format(\"yyyy-MM-dd HH:mm:ss.SSS\",\"UTC\")}"
  attributes:
    "a": "58198322355127"
  expect:
    value: "3814-03-26 16:39:15.127"
- expression: "${a:toNumber():format(\"EEEE/\",\"Europe/Berlin\")}"
  attributes:
    "a": "951268465778"
  expect: {value: Wednesday/}
- expression: "${a:toNumber():format(\"yyyyMM dd-MM:\",\"Asia/Tokyo\")}"
  attributes:
    "a": "511137717627"
  expect:
    value: "198603 14-03:"
- expression: "${a:toNumber():format(\"EEE, dd MMM yyyy HH:mm:ss z\",\"Asia/Tokyo\")}"
  attributes:
    "a": "1728721176257"
  expect:
    value: "Sat, 12 Oct 2024 17:19:36 JST"
- expression: "${a:toNumber():format(\"EEEE hXX/u:zzzz\",\"America/Los_Angeles\")}"
  attributes:
    "a": "1102277861961"
  expect:
    value: "Sunday 12-0800/7:Pacific Standard Time"
- expression: "${a:toNumber():format(\"yyyy/MM dd SSS:du/S-\",\"Europe/London\")}"
  attributes:
    "a": "282961993426758"
  expect:
    value: "10936/09 16 758:167/758-"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmssSSS\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "494839814754"
  expect:
    value: "19850906043014754"
- expression: "${a:toNumber():format(\"yyyy MM dd/Zm:MMM \",\"Asia/Kolkata\")}"
  attributes:
    "a": "-62872272715991"
  expect:
    value: "0024 08 30/+053018:Aug "
- expression: "${a:toNumber():format(\"S/Fdd\",\"Europe/Berlin\")}"
  attributes:
    "a": "1942439502680"
  expect:
    value: "680/422"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmssSSS\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "276085982214"
  expect:
    value: "19781001073302214"
- expression: "${a:toNumber():format(\"M/d/yyyy h:mm a\",\"UTC\")}"
  attributes:
    "a": "1264115424025"
  expect:
    value: "1/21/2010 11:10 PM"
- expression: "${a:toNumber():format(\"yyyy-MM:ddw:Ma \",\"Australia/Sydney\")}"
  attributes:
    "a": "1542099887055"
  expect:
    value: "2018-11:1346:11PM "
- expression: "${a:toNumber():format(\"MMM d HH:mm:ss\",\"America/Los_Angeles\")}"
  attributes:
    "a": "1849206681731"
  expect:
    value: "Aug 6 13:31:21"
- expression: "${a:toNumber():format(\"yyMMddHHmm\",\"Asia/Tokyo\")}"
  attributes:
    "a": "1541708946987"
  expect:
    value: "1811090529"
- expression: "${a:toNumber():format(\"yyyy MM-dd EMMMW MM Y \",\"UTC\")}"
  attributes:
    "a": "168209652465957"
  expect:
    value: "7300 05-08 SatMay2 05 7300 "
- expression: "${a:toNumber():format(\"yyyy-MM-dd HH:mm:ss.SSS\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "938855790159"
  expect:
    value: "1999-10-02 06:16:30.159"
- expression: "${a:toNumber():format(\"yyMMddHHmm\",\"UTC\")}"
  attributes:
    "a": "-2993719525027"
  expect:
    value: "7502181114"
- expression: "${a:toNumber():format(\"ww \",\"Australia/Sydney\")}"
  attributes:
    "a": "1189495956145"
  expect:
    value: "37 "
- expression: "${a:toNumber():format(\"yyyy MM/dd-yy-MMM HH ww-\",\"UTC\")}"
  attributes:
    "a": "280146971599"
  expect:
    value: "1978 11/17-78-Nov 10 46-"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmss\",\"Europe/London\")}"
  attributes:
    "a": "1566863030079"
  expect:
    value: "20190827004350"
- expression: "${a:toNumber():format(\"D:XX/\",\"Australia/Sydney\")}"
  attributes:
    "a": "734600149267"
  expect:
    value: "102:+1000/"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmss\",\"America/Los_Angeles\")}"
  attributes:
    "a": "1846780470594"
  expect:
    value: "20280709113430"
- expression: "${a:toNumber():format(\"yyyy-MM:dd y F Xa h/\",\"Asia/Kolkata\")}"
  attributes:
    "a": "11682431764286"
  expect:
    value: "2340-03:15 2340 3 +05PM 1/"
- expression: "${a:toNumber():format(\"u XXX F zzzzZ/\",\"GMT+3\")}"
  attributes:
    "a": "558473930477"
  expect:
    value: "6 +03:00 2 GMT+03:00+0300/"
- expression: "${a:toNumber():format(\"yyyy:MM dd:d/H-\",\"America/Sao_Paulo\")}"
  attributes:
    "a": "941412856484"
  expect:
    value: "1999:10 31:31/21-"
- expression: "${a:toNumber():format(\"yyyy:MM dddd:\",\"Europe/Berlin\")}"
  attributes:
    "a": "-608911185832"
  expect:
    value: "1950:09 0015:"
- expression: "${a:toNumber():format(\"M XK:XX:\",\"Europe/Berlin\")}"
  attributes:
    "a": "-2863204305347"
  expect:
    value: "4 +012:+0100:"
- expression: "${a:toNumber():format(\"yyyy-MM-dd'T'HH:mm:ssXXX\",\"Europe/London\")}"
  attributes:
    "a": "188705710762"
  expect:
    value: "1975-12-25T02:15:10Z"
- expression: "${a:toNumber():format(\"yyyyMMddHHmmss\",\"Australia/Sydney\")}"
  attributes:
    "a": "842457209471"
  expect:
    value: "19960912015329"
- expression: "${a:toNumber():format(\"yyyy-MM/dd:ddyy SSS E\",\"Asia/Kolkata\")}"
  attributes:
    "a": "-75393307168196"
  expect:
    value: "0421-11/23:2321 804 Tue"
- expression: "${a:toNumber():format(\"yyyy-MM-dd'T'HH:mm:ssXXX\",\"Australia/Sydney\")}"
  attributes:
    "a": "-681090413595"
  expect:
    value: "1948-06-02T10:13:06+10:00"
- expression: "${a:toDate(\"yyyy-MM/dd Gw k \",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "20926-06/22 AD26 18 "
  expect:
    value: "598208518800000"
- expression: "${a:toDate(\"yyyy MM dd DDD \",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "2025 07 10 191 "
  expect:
    value: "1752102000000"
- expression: "${a:toDate(\"yyyyMM dd M \",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "189507 18 7 "
  expect:
    value: "-2349651600000"
- expression: "${a:toDate(\"dd/MMM/yyyy:HH:mm:ss Z\",\"America/Los_Angeles\"):toNumber()}"
  attributes:
    "a": "16/Feb/1977:23:10:53 0800"
  expect: failed
- expression: "${a:toDate(\"dd/MMM/yyyy:HH:mm:ss Z\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "15/Jul/2022:14:12:14 +0900"
  expect:
    value: "1657861934000"
- expression: "${a:toDate(\"M/d/yyyy h:mm a\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "7/21/1995 10:35 PM"
  expect:
    value: "806333700000"
- expression: "${a:toDate(\"E/XX/zzzz-MMM-\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "Sun/+0900/Japan Standard Time-Feb-"
  expect:
    value: "2646000000"
- expression: "${a:toDate(\"yyyyMMddHHmmssSSS\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "202904272357560011"
  expect:
    value: "1871996276011"
- expression: "${a:toDate(\"yyyy MM-ddk\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "0652 04-2917"
  expect:
    value: "-41581526400000"
- expression: "${a:toDate(\"yyyyDDD\",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "20301611"
  expect:
    value: "2032552800000"
- expression: "${a:toDate(\"MMM d HH:mm:ss\",\"America/Sao_Paulo\"):toNumber()}"
  attributes:
    "a": "Aug 20 16:51:22"
  expect:
    value: "20029882000"
- expression: "${a:toDate(\"yyyyMMdd/d SSS XddH\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "19960828/28 2179 -042815"
  expect:
    value: "841258802179"
- expression: "${a:toDate(\"yyyy-MM:dd-M:S\",\"GMT+3\"):toNumber()}"
  attributes:
    "a": "1982-11:14-11:513"
  expect:
    value: "406069200513"
- expression: "${a:toDate(\"dd/MMM/yyyy:HH:mm:ss Z\",\"GMT+3\"):toNumber()}"
  attributes:
    "a": "03/Jul/2006:19:32:12 +0300"
  expect:
    value: "1151944332000"
- expression: "${a:toDate(\"yyyy-MM ddk YYYYHH\",\"Asia/Kolkata\"):toNumber()}"
  attributes:
    "a": "1971-10 319 197109"
  expect:
    value: "31116600000"
- expression: "${a:toDate(\"dd/MMM/yyyy:HH:mm:ss Z\",\"America/Sao_Paulo\"):toNumber()}"
  attributes:
    "a": "03/May/1973:1:23:11 -0300"
  expect:
    value: "105250991000"
- expression: "${a:toDate(\"yyyy-MMdd w s \",\"America/Sao_Paulo\"):toNumber()}"
  attributes:
    "a": "2012-0403 14 2 "
  expect:
    value: "1333422002000"
- expression: "${a:toDate(\"yyyy-MM:ddu HH \",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "2026-09:056 2 "
  expect:
    value: "1788588000000"
- expression: "${a:toDate(\"z/YYYY:s h u/\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "JST/2006:41 12 3/"
  expect:
    value: "1136300441000"
- expression: "${a:toDate(\"yyyy-MM-dd'T'HH:mm:ssXXX\",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "1895-08 14T14:45:16Z"
  expect: failed
- expression: "${a:toDate(\"EEE, dd MMM yyyy HH:mm:ss z\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "Sat, 01 Aug 7914 02:31:14 JST"
  expect:
    value: "187592779874000"
- expression: "${a:toDate(\"MMMM dd G XXX E:\",\"Australia/Sydney\"):toNumber()}"
  attributes:
    "a": "June 27 AD +10:00 Wed:"
  expect:
    value: "15256800000"
- expression: "${a:toDate(\"yyyyDDD\",\"Australia/Sydney\"):toNumber()}"
  attributes:
    "a": "2026159"
  expect:
    value: "1780840800000"
- expression: "${a:toDate(\"M/d/yyyy h:mm a\",\"Asia/Kolkata\"):toNumber()}"
  attributes:
    "a": "5/17/2024 11:25 PM"
  expect:
    value: "1715968500000"
- expression: "${a:toDate(\"yyyy/MM dd SSS:du/S-\",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "10936/09 916 758:167/758-"
  expect:
    value: "282960687600758"
- expression: "${a:toDate(\"sdd \",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "302-8 "
  expect: failed
- expression: "${a:toDate(\"yyyy-MM/dd:ss M \",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "1979-12/07:41 12 "
  expect:
    value: "313390841000"
- expression: "${a:toDate(\"M-MMMM/D\",\"Australia/Sydney\"):toNumber()}"
  attributes:
    "a": "3-March/63"
  expect:
    value: "5320800000"
- expression: "${a:toDate(\"Z \",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "-00500 "
  expect: failed
- expression: "${a:toDate(\"XXX yyyy:\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "+09:00 1988:"
  expect:
    value: "567961200000"
- expression: "${a:toDate(\"YYYY MME/MMM \",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "2016 05Mon/May "
  expect:
    value: "1451257200000"
- expression: "${a:toDate(\"M/d/yyyy h:mm a\",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "11/11/1990 1:191 PM"
  expect:
    value: "658339860000"
- expression: "${a:toDate(\"MMM d HH:mm:ss\",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "Jul 26 14:20:28"
  expect:
    value: "17846428000"
- expression: "${a:toDate(\"u:ssMMMM/hh m/\",\"Australia/Sydney\"):toNumber()}"
  attributes:
    "a": "2:50February/11 43/"
  expect:
    value: "2857430000"
- expression: "${a:toDate(\"u:ddE:d:\",\"UTC\"):toNumber()}"
  attributes:
    "a": "3:22Wed:22:"
  expect:
    value: "1814400000"
- expression: "${a:toDate(\"SSS k:ww-XX-Z\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "213 19:14--0500--0500"
  expect:
    value: "7603200213"
- expression: "${a:toDate(\"M/d/yyyy h:mm a\",\"UTC\"):toNumber()}"
  attributes:
    "a": "7/31/28010 6:17 AM"
  expect:
    value: "821761309020000"
- expression: "${a:toDate(\"D:aG SSS \",\"America/Los_Angeles\"):toNumber()}"
  attributes:
    "a": "228:AMA 961 "
  expect: failed
- expression: "${a:toDate(\"DDD W/F/s/zzzz \",\"Australia/Sydney\"):toNumber()}"
  attributes:
    "a": "192 3/2/52/AustralianEastern Standard Time "
  expect: failed
- expression: "${a:toDate(\"MMM d HH:mm:ss\",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "A0ug 27 14:42:27"
  expect: failed
- expression: "${a:toDate(\"F-X:\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "1-+09:"
  expect:
    value: "226800000"
- expression: "${a:toDate(\"yyyyDDD\",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "3579294"
  expect:
    value: "50800449600000"
- expression: "${a:toDate(\"F EEEE/H s:m \",\"Asia/Kolkata\"):toNumber()}"
  attributes:
    "a": "3 Monday/3 51:39 "
  expect:
    value: "1548591000"
- expression: "${a:toDate(\"Z:\",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "+0100:"
  expect:
    value: "-3600000"
- expression: "${a:toDate(\"yyyyMMddHHmmss\",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "24490808155621"
  expect:
    value: "15134824581000"
- expression: "${a:toDate(\"K D/w:d M \",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "5 207/30:26 7 "
  expect:
    value: "17812800000"
- expression: "${a:toDate(\"w hh/k Z \",\"America/New_York\"):toNumber()}"
  attributes:
    "a": "3 11/11-0500 "
  expect: failed
- expression: "${a:toDate(\"yyyy MM:dd:mmZ-z k \",\"America/Sao_Paulo\"):toNumber()}"
  attributes:
    "a": "2005 01:12:02-0200-GMT-02:00 9 "
  expect:
    value: "1105527720000"
- expression: "${a:toDate(\"yyyyDDD\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "1908142"
  expect:
    value: "-1944464400000"
- expression: "${a:toDate(\"hk X:\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "1010  +09:"
  expect:
    value: "3600000"
- expression: "${a:toDate(\"EEE, dd MMM yyyy HH:mm:ss z\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "Sat, 12 Oct 2024 17:19:36 JST"
  expect:
    value: "1728721176000"
- expression: "${a:toDate(\"yyyyMMddHHmmss\",\"America/Los_Angeles\"):toNumber()}"
  attributes:
    "a": "20090511030215"
  expect:
    value: "1242036135000"
- expression: "${a:toDate(\"yyyy-MM-dd/a/w K/yyyyy-\",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "2015-01-22/AM/4 2/02015-"
  expect:
    value: "1421892000000"
- expression: "${a:toDate(\"E/YYYY MMM MMMM-S-\",\"GMT+3\"):toNumber()}"
  attributes:
    "a": Sun/1996 Jan January-834-
  expect:
    value: "820357200834"
- expression: "${a:toDate(\"h-Su\",\"Europe/Berlin\"):toNumber()}"
  attributes:
    "a": "5-9185"
  expect:
    value: "446400009"
- expression: "${a:toDate(\"m a ssF hh/\",\"America/Sao_Paulo\"):toNumber()}"
  attributes:
    "a": "48 AM 452 04/"
  expect:
    value: "892125000"
- expression: "${a:toDate(\"EEEE:S XXK w \",\"GMT+3\"):toNumber()}"
  attributes:
    "a": "Thursday:741 +030011 23 "
  expect:
    value: "13334400741"
- expression: "${a:toDate(\"M/d/yyyy h:mm a\",\"UTC\"):toNumber()}"
  attributes:
    "a": "11/11/1979 12100 AM"
  expect: failed
- expression: "${a:toDate(\"EEE, dd MMM yyyy HH:mm:ss z\",\"Asia/Tokyo\"):toNumber()}"
  attributes:
    "a": "Sat, 01 Aug- 7914 02:31:14 JST"
  expect: failed
- expression: "${a:toDate(\"yyyy-MM-dd'T'HH:mm:ssXXX\",\"Europe/London\"):toNumber()}"
  attributes:
    "a": "1975-12-25T02:15:10Z"
  expect:
    value: "188705710000"
