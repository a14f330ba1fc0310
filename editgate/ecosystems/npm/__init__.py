"""What is installed for a package, by its manifest and by npm's, pnpm's or Yarn's lock file."""
