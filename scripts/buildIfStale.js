import { execSync } from 'node:child_process';
import { isBuildStale } from './staleBuild.js';

if (isBuildStale()) execSync('npm run build', { stdio: 'inherit' });
