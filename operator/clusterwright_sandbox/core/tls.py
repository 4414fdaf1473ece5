"""A certificate authority for ports on loopback."""

import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

SIGNS_CERTIFICATES = x509.KeyUsage(True, False, False, False, False, True, False, False, False)


class Authority:
    def __init__(self, name: str) -> None:
        self._name = x509.Name.from_rfc4514_string(f"CN={name}")
        self._key = ec.generate_private_key(ec.SECP256R1())

    def _sign(
        self, subject: x509.Name, key: ec.EllipticCurvePrivateKey, *extensions: x509.ExtensionType
    ) -> bytes:
        now = datetime.now(UTC)
        builder = x509.CertificateBuilder(self._name, subject, key.public_key(), x509.random_serial_number())
        builder = builder.not_valid_before(now - timedelta(days=1)).not_valid_after(
            now + timedelta(days=3650)
        )
        for extension in (*extensions, x509.SubjectKeyIdentifier.from_public_key(key.public_key())):
            builder = builder.add_extension(extension, critical=isinstance(extension, x509.BasicConstraints))
        return builder.sign(self._key, hashes.SHA256()).public_bytes(Encoding.PEM)

    def new_root(self) -> str:
        """A CA certificate in PEM form. All have one key and subject, so each verifies what we certify."""
        constraints = x509.BasicConstraints(True, None)
        return self._sign(self._name, self._key, constraints, SIGNS_CERTIFICATES).decode()

    def server_context(self, name: str) -> ssl.SSLContext:
        return self.certify(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), name)

    def certify(self, context: ssl.SSLContext, name: str) -> ssl.SSLContext:
        """Gives a server's or a client's context a new certificate."""
        key = ec.generate_private_key(ec.SECP256R1())
        certificate = self._sign(
            x509.Name.from_rfc4514_string(f"CN={name}"),
            key,
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()),
        )
        with tempfile.NamedTemporaryFile() as chain:  # The ssl module reads only files.
            chain.write(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()) + certificate)
            chain.flush()
            context.load_cert_chain(chain.name)
        return context
