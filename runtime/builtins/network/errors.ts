import { TIMEOUT_STATUS, type FailureDetails } from '../../base/failure.ts';
import { getErrorCode, getErrorDescription } from '../../os/descriptors.ts';

export class TimeoutError extends Error {}

/** Describes an error of Node's `net`, `tls`, `http` or `zlib` modules. */
export function describeNetworkError(error: Error): FailureDetails & { readonly message: string } {
  if (error instanceof TimeoutError) return { message: error.message, status: TIMEOUT_STATUS };
  // Node tries each address of a host.
  if ('errors' in error) return describeNetworkError((error.errors as Error[]).at(-1)!);
  const { syscall, hostname, reason } = error as NodeJS.ErrnoException & Record<string, string | undefined>;
  const code = getErrorCode(error) ?? '';
  if (syscall === 'getaddrinfo') return { message: `cannot resolve the host name ${hostname} (${code})` };
  if (code === 'ECONNRESET') return { message: 'the connection closed before the response was complete' };
  if (code.startsWith('HPE_')) return { message: 'the response is not valid HTTP', hint: reason };
  if (/^(Z_|ERR__ERROR_)/.test(code)) return { message: `cannot decompress the response: ${error.message}` };
  if (code === 'EPROTO' || code.startsWith('ERR_SSL_'))
    return { message: 'the TLS handshake failed', hint: reason ?? 'check that the port serves HTTPS' };
  if (/SELF_SIGNED|^UNABLE_TO_(GET|VERIFY)/.test(code)) {
    return {
      message: `the certificate is not trusted: ${error.message}`,
      hint: 'to trust a private authority, start the program with NODE_EXTRA_CA_CERTS set to its PEM file',
    };
  }
  return { message: getErrorDescription(error) };
}
