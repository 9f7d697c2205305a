"""Tells a certificate that is not trusted from a server that does not answer."""

import ssl


def certificate_fault(error: BaseException | None) -> str | None:
    """OpenSSL's reason, if that is what lies behind an error of the HTTP client."""
    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError):
            return str(error.verify_message).rstrip(".")
        error = error.__cause__ or error.__context__
    return None
