import tls from "node:tls";
import { EnvHttpProxyAgent, interceptors, request, type Dispatcher } from "undici";
import { UserError } from "../../user-error.js";

export interface NetworkOptions {
  mirror?: string;
  proxy?: string;
  noProxy?: string;
  stallMs?: number;
}

/** The way to the hub or its mirror. This is the only code in the product that opens a connection. */
export class HubConnection {
  private readonly via: URL | undefined;
  /** The hub redirects a checkpoint to another host, which a firewall may be the one to refuse. */
  private lastOrigin: string;
  private readonly endpoint: URL;
  private readonly agent: EnvHttpProxyAgent;
  private readonly stallMs: number;

  constructor({ mirror, proxy, noProxy, stallMs = STALL_MS }: NetworkOptions) {
    const { env } = process;
    this.stallMs = stallMs;
    this.endpoint = parseAddress("mirror", mirror || env.HF_ENDPOINT || HUB, "https");
    const plain = proxy || env.http_proxy || env.HTTP_PROXY;
    const secure = proxy || env.https_proxy || env.HTTPS_PROXY || plain;
    const [httpProxy, httpsProxy] = [plain, secure].map((url) =>
      url ? parseAddress("proxy", url, "http") : undefined,
    );
    // Proxies commonly refuse a tunnel to any port but 443, so a plain request goes to them as it is.
    this.agent = new EnvHttpProxyAgent({
      httpProxy: httpProxy?.href ?? "",
      httpsProxy: httpsProxy?.href ?? "",
      noProxy,
      proxyTunnel: false,
      connect: { ca: trustedAuthorities() },
    });
    this.via = this.endpoint.protocol === "https:" ? httpsProxy : httpProxy;
    this.lastOrigin = this.endpoint.origin;
  }

  /** The server that was last asked and the proxy, without their passwords. */
  get description(): string {
    const { origin } = this.endpoint;
    const server = this.lastOrigin === origin ? origin : `${this.lastOrigin}, to which ${origin} redirects`;
    return server + (this.via ? ` (with the proxy set to ${this.via.host})` : "");
  }

  async get(path: string, offset: number, signal?: AbortSignal): Promise<Dispatcher.ResponseData> {
    const { origin, pathname, username, password } = this.endpoint;
    const credentials = Buffer.from(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`);
    signal?.throwIfAborted();
    // The library's timeouts do not cover a proxy that never answers, nor can its signal interrupt the wait for one.
    let giveUp = (): void => {};
    const silence = new Promise<never>((_, reject) => {
      giveUp = () => reject(Object.assign(new Error("No answer came."), { code: "ETIMEDOUT" }));
    });
    const timer = setTimeout(giveUp, this.stallMs);
    signal?.addEventListener("abort", giveUp);
    const noteOrigin: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) => {
      this.lastOrigin = new URL(options.origin!).origin;
      return dispatch(options, handler);
    };
    try {
      const answer = request(`${origin}${pathname.replace(/\/+$/, "")}/${path}`, {
        dispatcher: this.agent.compose(noteOrigin, interceptors.redirect({ maxRedirections: MAX_REDIRECTS })),
        headers: {
          "user-agent": "ossicle",
          "accept-encoding": "identity",
          ...(offset > 0 && { range: `bytes=${offset}-` }),
          ...(username && { authorization: `Basic ${credentials.toString("base64")}` }),
        },
        bodyTimeout: this.stallMs,
        signal,
      });
      return await Promise.race([answer, silence]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
    }
  }

  /** The cause of a failure of the network, as sentences. Undefined for one of the disk, which the caller explains. */
  explain(error: unknown): string | undefined {
    const { code = "", message, syscall = "" } = error as NodeJS.ErrnoException;
    if (error instanceof UserError || isOfTheDisk(code, syscall)) return undefined;
    const refusal = /^Proxy .*\((\d+)\)/.exec(message)?.[1];
    if (refusal === "407") return "the proxy wants a user name and password (HTTP 407), which go in its URL.";
    if (refusal) return `the proxy refused the connection (HTTP ${refusal}). ${OTHER_WAYS}`;
    if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)|CERT_UNTRUSTED/.test(code)) {
      return (
        `the server's certificate is not trusted (${message}). If your network has its own certificate authority, ` +
        "set NODE_EXTRA_CA_CERTS to that authority's PEM file."
      );
    }
    if (/TIMEOUT|ETIMEDOUT/.test(code)) return `the connection stalled, or a firewall is dropping it. ${OTHER_WAYS}`;
    if (/UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH|ECONNRESET|EPIPE/.test(code)) {
      return "the connection was closed before the end, so the file was cut short.";
    }
    if (/ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|EHOSTUNREACH/.test(code)) {
      return `it cannot be reached (${message || code}). Behind a proxy, set HTTPS_PROXY. ${OTHER_WAYS}`;
    }
    return `${(message || code).trim().replace(/\.$/, "")}.`;
  }

  async close(): Promise<void> {
    await this.agent.destroy();
  }
}

const HUB = "https://huggingface.co";
/** Long enough for a gateway that scans a file before it passes any of it on. */
const STALL_MS = 60_000;
const MAX_REDIRECTS = 10;
const OTHER_WAYS = "A mirror (HF_ENDPOINT) or `ossicle models install --from DIR` also serves.";

/** A hospital puts its own authority into the system's store, which Node can read from version 22.15 on. */
function trustedAuthorities(): string[] | undefined {
  const { getCACertificates } = tls as { getCACertificates?: (store: "default" | "system") => string[] };
  return getCACertificates && [...getCACertificates("default"), ...getCACertificates("system")];
}

function isOfTheDisk(code: string, syscall: string): boolean {
  return /^(open|write|ftruncate|close|unlink)$/.test(syscall) && !/ECONNRESET|EPIPE|EPROTO|ETIMEDOUT/.test(code);
}

/** People write `proxy.example:8080` as often as they write a URL. */
function parseAddress(role: "mirror" | "proxy", text: string, defaultScheme: string): URL {
  const address = text.includes("://") ? text.trim() : `${defaultScheme}://${text.trim()}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new UserError(`The ${role} ${text.replace(/^(\w+:\/\/)?.*@/, "$1")} is not an http or https URL.`);
  }
  // A password is typed with a bare percent sign more often than with an escaped one.
  url.password = url.password.replace(/%(?![0-9a-f]{2})/gi, "%25");
  return url;
}
