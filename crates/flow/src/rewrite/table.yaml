# How each type's names and defaults have changed, up to today's. `table.rs` explains the keys.
# A type that is listed here must be listed completely: once rewritten, a component forgets its old version.

org.apache.nifi.controller.ControllerStatusReportingTask:
  renamed:
    - {in: "2.7", names: {reporting-granularity: Reporting Granularity}}

org.apache.nifi.json.JsonRecordSetWriter:
  artifact: nifi-record-serialization-services-nar
  removed:
    # It belonged to the Hortonworks strategies, which are refused.
    - {in: "2.0", name: schema-protocol-version}
  renamed:
    - in: "2.7"
      names:
        compression-format: Compression Format
        compression-level: Compression Level
        output-grouping: Output Grouping
        schema-access-strategy: Schema Access Strategy
        schema-branch: Schema Branch
        schema-cache: Schema Cache
        schema-name: Schema Name
        schema-reference-reader: Schema Reference Reader
        schema-registry: Schema Registry
        schema-text: Schema Text
        schema-version: Schema Version
        suppress-nulls: Suppress Null Values
  defaults:
    - {in: "1.4", name: Schema Access Strategy, old: schema-name, new: inherit-record-schema}
    - {in: "1.9", name: Schema Write Strategy, old: schema-name, new: no-schema}
    - {in: "2.0", name: Allow Scientific Notation, old: "true", new: "false"}
  added:
    - {in: "2.10", name: Serialized JSON Input Handling, default: ENABLED}

org.apache.nifi.oauth2.StandardOauth2AccessTokenProvider:
  artifact: nifi-oauth2-provider-nar
  renamed:
    - in: "2.4"
      names:
        audience: Audience
        authorization-server-url: Authorization Server URL
        client-authentication-strategy: Client Authentication Strategy
        client-id: Client ID
        client-secret: Client secret
        grant-type: Grant Type
        refresh-token: Refresh Token
        refresh-window: Refresh Window
        resource: Resource
        scope: Scope
        service-password: Password
        service-user-name: Username
        ssl-context-service: SSL Context Service
    - {in: "2.7", names: {Client secret: Client Secret, proxy-configuration-service: Proxy Configuration Service}}
  added:
    - {in: "2.7", name: Default Expiration Time, default: 1 hour}

org.apache.nifi.processors.attributes.UpdateAttribute:
  artifact: nifi-update-attribute-nar
  dynamic: true
  renamed:
    - {in: "2.7", since: "1.9", names: {canonical-value-lookup-cache-size: Cache Value Lookup Cache Size}}
  added:
    - {in: "1.2", name: Store State, default: Do not store state}
    - {in: "1.2", name: Stateful Variables Initial Value}

org.apache.nifi.processors.standard.AttributesToJSON:
  renamed:
    - {in: "2.7", names: {attributes-to-json-regex: Attributes Regular Expression}}

org.apache.nifi.processors.standard.CompressContent: {}

org.apache.nifi.processors.standard.CryptographicHashContent:
  renamed:
    - {in: "2.7", names: {fail_when_empty: Fail When Content Empty, hash_algorithm: Hash Algorithm}}

org.apache.nifi.processors.standard.EvaluateJsonPath:
  dynamic: true
  added:
    - {in: "1.24", name: Max String Length, default: 20 MB}

org.apache.nifi.processors.standard.ExtractText:
  dynamic: true
  renamed:
    - in: "2.0"
      names:
        extract-text-enable-repeating-capture-group: Enable repeating capture group
        extract-text-enable-named-groups: Enable named group support
    - in: "2.7"
      names:
        Enable repeating capture group: Enable Repeating Capture Group
        Enable named group support: Enable Named Groups

org.apache.nifi.processors.standard.FetchFile:
  renamed:
    - in: "2.7"
      names:
        Log level when file not found: File not Found Log Level
        Log level when permission denied: Permission Denied Log Level

org.apache.nifi.processors.standard.GenerateFlowFile:
  dynamic: true
  renamed:
    - {in: "2.7", names: {generate-ff-custom-text: Custom Text}}
    - {in: "2.7", since: "1.4", names: {character-set: Character Set}}
    - {in: "2.7", since: "1.12", names: {mime-type: Mime Type}}
  defaults:
    - {in: "1.1", name: Data Format, old: Binary, new: Text}

org.apache.nifi.processors.standard.GetFile:
  defaults:
    - {in: "2.8", name: Polling Interval, old: 0 sec, new: 30 sec}

org.apache.nifi.processors.standard.InvokeHTTP:
  dynamic: true
  ambiguous: [Content-Encoding, Content-Type]
  extracted:
    - in: "2.0"
      class: org.apache.nifi.proxy.StandardProxyConfigurationService
      reference: proxy-configuration-service
      when: Proxy Host
      moved:
        Proxy Host: Proxy Server Host
        Proxy Port: Proxy Server Port
        invokehttp-proxy-user: Proxy User Name
        invokehttp-proxy-password: Proxy User Password
      set: {Proxy Type: HTTP}
  removed:
    - in: "1.10"
      name: Trusted Hostname
      advice: Give the server a certificate for its own host name, then remove the property.
    - in: "2.0"
      name: Proxy Type
      unless: [http]
      when: Proxy Host
      advice: Only a proxy that is reached over plain HTTP can be used. If this one can be, remove the property.
  renamed:
    - in: "2.0"
      names:
        Add Response Headers to Request: Response Header Request Attributes Enabled
        Always Output Response: Response Generation Required
        Attributes to Send: Request Header Attributes Pattern
        Basic Authentication Password: Request Password
        Basic Authentication Username: Request Username
        Content-Type: Request Content-Type
        Digest Authentication: Request Digest Authentication Enabled
        Follow Redirects: Response Redirects Enabled
        Include Date Header: Request Date Header Enabled
        Max Length To Put In Attribute: Response Body Attribute Size
        Penalize on "No Retry": Request Failure Penalization Enabled
        Put Response Body In Attribute: Response Body Attribute Name
        Read Timeout: Socket Read Timeout
        Remote URL: HTTP URL
        Use Chunked Encoding: Request Chunked Transfer-Encoding Enabled
        send-message-body: Request Body Enabled
    - {in: "2.0", since: "1.6", names: {use-etag: Response Cache Enabled, etag-max-cache-size: Response Cache Size}}
    - in: "2.0"
      since: "1.12"
      names:
        Useragent: Request User-Agent
        form-body-form-name: Request Multipart Form-Data Name
        idle-timeout: Socket Idle Timeout
        ignore-response-content: Response Body Ignored
        max-idle-connections: Socket Idle Connections
        set-form-filename: Request Multipart Form-Data Filename Enabled
    - {in: "2.0", since: "1.13", names: {disable-http2: HTTP/2 Disabled}}
    - in: "2.0"
      since: "1.16"
      names:
        flow-file-naming-strategy: Response FlowFile Naming Strategy
        oauth2-access-token-provider: Request OAuth2 Access Token Provider
    - in: "2.0"
      since: "1.17"
      names: {Content-Encoding: Request Content-Encoding, cookie-strategy: Response Cookie Strategy}
    - {in: "2.7", names: {proxy-configuration-service: Proxy Configuration Service}}
  added:
    - {in: "1.23", name: Socket Write Timeout, default: 15 secs}
    - {in: "2.1", name: Response Header Request Attributes Prefix}
    - {in: "2.4", name: OAuth2 Access Token Refresh Strategy, default: ON_TOKEN_EXPIRATION}

org.apache.nifi.processors.standard.ListFile:
  removed:
    # It only told the processor where to find, once, the state of releases before 0.5.
    - {in: "2.1", name: Distributed Cache Service}
  renamed:
    - in: "2.7"
      names:
        et-initial-listing-target: Entity Tracking Initial Listing Target
        et-node-identifier: Entity Tracking Node Identifier
        et-state-cache: Entity Tracking State Cache
        et-time-window: Entity Tracking Time Window
        listing-strategy: Listing Strategy
        max-listing-time: Max Directory Listing Time
        max-operation-time: Max Disk Operation Time
        max-performance-metrics: Maximum Number of Files to Track
        record-writer: Record Writer
        target-system-timestamp-precision: Target System Timestamp Precision
        track-performance: Track Performance

org.apache.nifi.processors.standard.ListenHTTP:
  removed:
    - in: "2.4"
      name: Max Data to Receive per Second
      advice: Limit the rate with back pressure on the outgoing connection, then remove the property.
  renamed:
    - in: "2.7"
      names:
        Authorized DN Pattern: Authorized Subject DN Pattern
        HTTP Headers to receive as Attributes (Regex): HTTP Headers for Attributes
        authorized-issuer-dn-pattern: Authorized Issuer DN Pattern
        client-authentication: Client Authentication
        health-check-port: Listening Port for Health Check Requests
        max-thread-pool-size: Maximum Thread Pool Size
        multipart-read-buffer-size: Multipart Read Buffer Size
        multipart-request-max-size: Multipart Request Max Size
        record-reader: Record Reader
        record-writer: Record Writer

org.apache.nifi.processors.standard.LogAttribute:
  renamed:
    - in: "2.7"
      names:
        Log prefix: Log Prefix
        attributes-to-ignore-regex: Attributes to Ignore Regular Expression
        attributes-to-log-regex: Attributes to Log Regular Expression
        character-set: Character Set

org.apache.nifi.processors.standard.LogMessage:
  renamed:
    - {in: "2.7", names: {log-level: Log Level, log-message: Log Message, log-prefix: Log Prefix}}

org.apache.nifi.processors.standard.MergeContent:
  renamed:
    - in: "2.7"
      names:
        Demarcator File: Demarcator
        Footer File: Footer
        Header File: Header
        Maximum number of Bins: Maximum Number of Bins
        mergecontent-metadata-strategy: Metadata Strategy
  defaults:
    # Unset meant no limit.
    - {in: "1.1", name: Maximum Number of Entries, old: "2147483647", new: "1000"}
    - {in: "1.1", name: Maximum Number of Bins, old: "100", new: "5"}
    - {in: "1.13", name: Delimiter Strategy, old: Filename, new: Do Not Use Delimiters}
  added:
    - {in: "2.2", name: Bin Termination Check}
    - {in: "2.2", name: FlowFile Insertion Strategy, default: Last in Bin}

org.apache.nifi.processors.standard.PutEmail:
  dynamic: true
  renamed:
    - in: "2.7"
      names:
        SMTP TLS: SMTP START TLS
        attribute-name-regex: Attributes to Send as Headers Regular Expression
        authorization-mode: Authorization Mode
        email-ff-content-as-message: FlowFile Content as Message
        input-character-set: Input Character Set
        oauth2-access-token-provider: OAuth2 Access Token Provider

org.apache.nifi.processors.standard.PutFile: {}

org.apache.nifi.processors.standard.ReplaceText:
  renamed:
    - {in: "2.7", names: {Regular Expression: Search Value}}
  defaults:
    - {in: "1.1", name: Search Value, old: "(?s:^.*$)", new: "(?s)(^.*$)"}
    - {in: "1.13", name: Evaluation Mode, old: Entire text, new: Line-by-Line}

org.apache.nifi.processors.standard.RouteOnAttribute: {dynamic: true}

org.apache.nifi.processors.standard.RouteOnContent: {dynamic: true}

org.apache.nifi.processors.standard.SplitJson: {}

org.apache.nifi.processors.standard.SplitText: {}

org.apache.nifi.processors.standard.UnpackContent:
  renamed:
    - {in: "2.7", names: {allow-stored-entries-wdd: Allow Stored Entries With Data Descriptor}}

org.apache.nifi.processors.standard.UpdateCounter:
  renamed:
    - {in: "2.7", names: {counter-name: Counter Name, delta: Delta}}

org.apache.nifi.proxy.StandardProxyConfigurationService:
  artifact: nifi-proxy-configuration-nar
  renamed:
    - in: "2.7"
      names:
        proxy-server-host: Proxy Server Host
        proxy-server-port: Proxy Server Port
        proxy-type: Proxy Type
        proxy-user-name: Proxy User Name
        proxy-user-password: Proxy User Password
        socks-version: SOCKS Version

org.apache.nifi.ssl.PEMEncodedSSLContextProvider:
  artifact: nifi-ssl-context-service-nar
  since: "2.1"

org.apache.nifi.ssl.StandardRestrictedSSLContextService: &keystores
  artifact: nifi-ssl-context-service-nar
  renamed:
    - {in: "2.7", names: {key-password: Key Password, SSL Protocol: TLS Protocol}}

org.apache.nifi.ssl.StandardSSLContextService: *keystores
