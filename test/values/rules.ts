// Rules as their RFCs have them.

/** RFC 9110. */
export const HTTP = `media-type = type "/" subtype parameters
type = token
subtype = token
parameters = *( OWS ";" OWS [ parameter ] )
parameter = parameter-name "=" parameter-value
parameter-name = token
parameter-value = ( token / quoted-string )
auth-param = token OWS "=" OWS ( token / quoted-string )
token = 1*tchar
tchar = "!" / "#" / "$" / "%" / "&" / "'" / "*" / "+" / "-" / "." / "^" / "_" / "\`" / "|" / "~" / DIGIT / ALPHA
token68 = 1*( ALPHA / DIGIT / "-" / "." / "_" / "~" / "+" / "/" ) *"="
quoted-string = DQUOTE *( qdtext / quoted-pair ) DQUOTE
qdtext = HTAB / SP / %x21 / %x23-5B / %x5D-7E / obs-text
quoted-pair = "\\" ( HTAB / SP / VCHAR / obs-text )
obs-text = %x80-FF
OWS = *( SP / HTAB )
qvalue = ( "0" [ "." 0*3DIGIT ] ) / ( "1" [ "." 0*3("0") ] )
Content-Length = 1*DIGIT
status-code = 3DIGIT
chunk-size = 1*HEXDIG
`;

/** RFC 5322. */
export const MAIL = `phrase = 1*word
word = atom / quoted-string
atom = [CFWS] 1*atext [CFWS]
atext = ALPHA / DIGIT / "!" / "#" / "$" / "%" / "&" / "'" / "*" / "+" / "-" / "/" / "=" / "?" / "^" / "_" / "\`" / "{" / "|" / "}" / "~"
quoted-string = [CFWS] DQUOTE *([FWS] qcontent) [FWS] DQUOTE [CFWS]
qcontent = qtext / quoted-pair
qtext = %d33 / %d35-91 / %d93-126 / obs-NO-WS-CTL
quoted-pair = ("\\" (VCHAR / WSP)) / obs-qp
obs-qp = "\\" (%d0 / obs-NO-WS-CTL / LF / CR)
obs-NO-WS-CTL = %d1-8 / %d11 / %d12 / %d14-31 / %d127
FWS = ([*WSP CRLF] 1*WSP) / obs-FWS
obs-FWS = 1*WSP *(CRLF 1*WSP)
CFWS = (1*([FWS] comment) [FWS]) / FWS
comment = "(" *([FWS] ccontent) [FWS] ")"
ccontent = ctext / quoted-pair / comment
ctext = %d33-39 / %d42-91 / %d93-126 / obs-NO-WS-CTL
zone = ( "+" / "-" ) 4DIGIT
`;

/** RFC 4180. */
export const CSV = `file = record *(CRLF record) [CRLF]
record = field *(COMMA field)
field = (escaped / non-escaped)
escaped = DQUOTE *(TEXTDATA / COMMA / CR / LF / 2DQUOTE) DQUOTE
non-escaped = *TEXTDATA
COMMA = %x2C
TEXTDATA = %x20-21 / %x23-2B / %x2D-7E
`;

/** RFCs 8187 and 3986. */
export const PERCENT = `value-chars = *( pct-encoded / attr-char )
attr-char = ALPHA / DIGIT / "!" / "#" / "$" / "&" / "+" / "-" / "." / "^" / "_" / "\`" / "|" / "~"
pct-encoded = "%" HEXDIG HEXDIG
segment = *pchar
pchar = unreserved / pct-encoded / sub-delims / ":" / "@"
unreserved = ALPHA / DIGIT / "-" / "." / "_" / "~"
sub-delims = "!" / "$" / "&" / "'" / "(" / ")" / "*" / "+" / "," / ";" / "="
scheme = ALPHA *( ALPHA / DIGIT / "+" / "-" / "." )
port = *DIGIT
`;

/** RFC 9651. */
export const STRUCTURED = `parameters = *( ";" *SP parameter )
parameter = key [ "=" sf-integer ]
key = ( lcalpha / "*" ) *( lcalpha / DIGIT / "_" / "-" / "." / "*" )
lcalpha = %x61-7A
sf-integer = ["-"] 1*15DIGIT
sf-decimal = ["-"] 1*12DIGIT "." 1*3DIGIT
sf-date = "@" sf-integer
sf-string = DQUOTE *( unescaped / "%" / bs-escaped ) DQUOTE
sf-binary = ":" base64 ":"
sf-displaystring = "%" DQUOTE *( unescaped / "\\" / pct-encoded ) DQUOTE
base64 = *( ALPHA / DIGIT / "+" / "/" ) *"="
unescaped = %x20-21 / %x23-24 / %x26-5B / %x5D-7E
bs-escaped = "\\" ( DQUOTE / "\\" )
pct-encoded = "%" lc-hexdig lc-hexdig
lc-hexdig = DIGIT / %x61-66
`;

/** After RFCs 8259, 5424, 3339 and 7636, and XML. */
export const OTHERS = `number = [ "-" ] ( "0" / %x31-39 *DIGIT ) [ "." 1*DIGIT ] [ "e" [ "-" / "+" ] 1*DIGIT ]
string = DQUOTE *( %x20-21 / %x23-5B / %x5D-10FFFF / "\\" ( DQUOTE / "\\" / %x6E / %x75 4HEXDIG ) ) DQUOTE
sd-value = DQUOTE *( %x20-21 / %x23-5C / %x5E-7E / "\\" ( DQUOTE / "\\" / "]" ) ) DQUOTE
either-quote = DQUOTE *( %x20-21 / %x23-7E ) DQUOTE / "'" *( %x20-26 / %x28-7E ) "'"
date-month = 2DIGIT
time-secfrac = "." 1*DIGIT
code-challenge = *( ALPHA / DIGIT / "-" / "." / "_" / "~" )
`;
