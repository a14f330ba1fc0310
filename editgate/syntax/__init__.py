"""From text to syntax trees and tokens. Nothing here knows one language from another."""
