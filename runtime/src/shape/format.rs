//! Named string formats.

macro_rules! define_formats {
    ($($variant:ident: $description:literal, $help:literal;)*) => {
        /// A named set of valid strings.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Format {
            $(#[doc = concat!("The string is ", $description, ".")] $variant),*
        }

        impl Format {
            /// The format whose variant is named `name`, in any case.
            #[inline]
            pub fn from_name(name: &str) -> Option<Self> {
                let formats = [$((stringify!($variant), Self::$variant)),*];
                formats.iter().find(|row| row.0.eq_ignore_ascii_case(name)).map(|row| row.1)
            }

            /// A noun phrase for the format, such as `a UUID`.
            #[inline]
            pub fn get_description(self) -> &'static str {
                match self {
                    $(Self::$variant => $description),*
                }
            }

            /// Advice on how to write a valid string.
            #[inline]
            pub fn get_help(self) -> &'static str {
                match self {
                    $(Self::$variant => $help),*
                }
            }
        }
    };
}

define_formats! {
    // The values of `format` that the server checks in a custom resource.
    BsonObjectId: "a BSON object ID", "use 24 hexadecimal digits";
    Byte: "base64", "use the standard alphabet with padding and no line breaks";
    Cidr: "a CIDR block", "write it like `10.0.0.0/8` or `fd00::/64`";
    CreditCard: "a credit card number", "use a known issuer prefix and a valid check digit";
    Date: "a date", "write it like `2030-01-31`";
    DateTime: "an RFC 3339 time", "write it like `2030-01-31T12:00:00Z`";
    Duration: "a duration", "write it like `90s` or `1h30m`";
    Email: "an email address", "write it like `name@example.com`";
    HexColor: "a hexadecimal color", "write it like `#0af` or `#00aaff`";
    Hostname: "a host name", "end it with a label of two or more letters, as in `example.com`";
    Ipv4: "an IPv4 address", "write it like `10.0.0.1`";
    Ipv6: "an IPv6 address", "write it like `fd00::1`";
    Isbn: "an ISBN", "use 10 or 13 digits with a valid check digit";
    Isbn10: "an ISBN-10", "use 10 digits with a valid check digit";
    Isbn13: "an ISBN-13", "use 13 digits with a valid check digit";
    Mac: "a MAC address", "write it like `00:11:22:33:44:55`";
    RgbColor: "an RGB color", "write it like `rgb(0, 170, 255)`";
    Ssn: "a US social security number", "write it like `123-45-6789`";
    Uri: "an absolute URI or path", "write it like `https://example.com/a` or `/a`";
    Uuid: "a UUID", "use 32 hexadecimal digits in groups of 8, 4, 4, 4 and 12";
    Uuid3: "a version 3 UUID", "start the third group with 3";
    Uuid4: "a version 4 UUID", "start the third group with 4, and the fourth with 8, 9, a or b";
    Uuid5: "a version 5 UUID", "start the third group with 5, and the fourth with 8, 9, a or b";

    // The formats of built-in fields.
    AbsolutePath: "an absolute path", "start it with `/`";
    AnnotationKey: "a qualified name in any case", "use at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end, after an optional prefix such as `example.com/`";
    AttributeName: "an attribute name", "use a C identifier of at most 32 characters, after an optional prefix such as `example.com/`";
    CanonicalCidr: "a CIDR block in canonical form", "write it like `10.0.0.0/8` or `fd00::/64`, without leading zeros or host bits";
    CanonicalIp: "an IP address in canonical form", "write it like `10.0.0.1` or `fd00::1`, without leading zeros";
    CelIdentifier: "a CEL identifier", "use letters, digits and `_`, and no reserved word or leading digit";
    ConfigMapKey: "a data key", "use at most 253 letters, digits, `-`, `_` and `.`, and do not start with `..`";
    ContainerResourceName: "a container resource name", "use `cpu`, `memory`, `ephemeral-storage`, `hugepages-SIZE` or a name such as `example.com/gpu`";
    CronSchedule: "a cron schedule", "use five fields (minute, hour, day, month, weekday) as in `0 3 * * *`, or a descriptor such as `@daily`";
    DescendingPath: "a relative path without `..`", "remove the leading `/` and each `..` component";
    Dns1035Label: "a DNS label that starts with a letter", "use at most 63 lowercase letters, digits and `-`, and end with a letter or digit";
    DnsLabel: "a DNS label", "use at most 63 lowercase letters, digits and `-`, with a letter or digit at each end";
    DnsSubdomain: "a DNS subdomain", "use at most 253 lowercase letters, digits, `-` and `.`, with a letter or digit at each end of each label";
    DomainPrefixedPath: "a domain-prefixed path", "write it like `example.com/controller`";
    DriverName: "a driver name", "use a DNS subdomain of at most 63 characters, such as `csi.example.com`";
    EndpointIp: "a routable IP address", "use an address that is not unspecified, loopback or link-local";
    EnvVarName: "an environment variable name", "use letters, digits, `-`, `_` and `.`, and do not start with a digit";
    ExtendedResourceName: "an extended resource name", "write it like `example.com/gpu`";
    FinalizerName: "a standard or domain-prefixed finalizer", "write it like `example.com/cleanup`";
    HostPortList: "a list of `host:port` pairs", "separate the pairs with commas";
    HttpHeaderName: "an HTTP header name", "use letters, digits and `-`";
    IngressHost: "a DNS subdomain or wildcard", "write it like `www.example.com` or `*.example.com`, in lowercase";
    IpAddress: "an IP address", "write it like `10.0.0.1` or `fd00::1`";
    IscsiName: "an iSCSI name", "write it like `iqn.2030-01.com.example:disk`, or use the `eui.` or `naa.` form";
    JsonPath: "a JSON path", "start it with `.`, as in `.spec.replicas`";
    KindName: "a kind name", "use at most 63 letters, digits and `-`, and start with a letter";
    LabelValue: "a label value", "use at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";
    NamePrefix: "a DNS subdomain, optionally followed by `-`", "use at most 253 lowercase letters, digits, `-` and `.`";
    NonResourceUrl: "a URL path pattern", "start it with `/`, avoid spaces and `//`, and use `*` only as the last component";
    NonWhitespace: "more than whitespace", "";
    PathSegment: "a URL path segment", "avoid `/` and `%`, and do not use `.` or `..`";
    PathWithoutParent: "a path without `..`", "remove each `..` component";
    Percent: "an integer or a percentage", "write it like `2` (without quotes) or `25%`";
    PercentOfTotal: "an integer or a percentage up to 100%", "write it like `2` (without quotes) or `25%`";
    PoolName: "a pool name", "join DNS subdomains with `/`, in at most 253 characters";
    PortName: "a port name", "use at most 15 lowercase letters, digits and inner single `-`, with at least one letter; write a port number without quotes";
    PrintableName: "printable ASCII without `=`", "";
    ProjectedPath: "a relative path that does not start with or contain `..`", "remove the leading `/` or `..`, and each `..` component";
    QualifiedName: "a qualified name", "use at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end, after an optional lowercase prefix such as `example.com/`";
    QuotaResourceName: "a quota resource name", "use a standard name such as `pods` or `requests.cpu`, or one with a `/` such as `count/jobs.batch`";
    SemanticVersion: "a semantic version", "write it like `1.2.3` or `1.2.3-rc.1`";
    SignerName: "a signer name", "write it like `example.com/signer`";
    SingleLine: "one line of text", "remove the line breaks, and do not use only whitespace";
    SysctlName: "a sysctl name", "write it like `net.core.somaxconn`, in at most 253 characters";
    TimeZone: "an IANA time zone", "write it like `Europe/Berlin` or `Etc/UTC`";
    WebhookName: "a DNS subdomain of three or more labels", "write it like `check.example.com`";
    WebhookPath: "an absolute path of DNS subdomains", "write it like `/validate/pods`";
    WebhookUrl: "an HTTPS URL without user, query or fragment", "write it like `https://hooks.example.com/validate`";
    WindowsUserName: "a Windows user name", "write it like `name` or `DOMAIN\\name`, with at most 104 characters in the name";
}
